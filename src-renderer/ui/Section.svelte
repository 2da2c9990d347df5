<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    description?: string;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, description, actions, children }: Props = $props();

  const id = $props.id();
</script>

<section class="stack" aria-labelledby={id}>
  <div class="cluster">
    <div class="grow">
      <h3 {id}>{title}</h3>
      {#if description}<p class="small muted">{description}</p>{/if}
    </div>
    {@render actions?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    gap: var(--space-2);
  }
</style>
