<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, actions, children }: { title?: string; actions?: Snippet; children: Snippet } =
    $props();
</script>

<div class="card" role={title && 'group'} aria-label={title}>
  {#if title}
    <div class="cluster title">
      <h4 class="mono grow truncate">{title}</h4>
      {@render actions?.()}
    </div>
  {/if}
  {@render children()}
</div>

<style>
  .card {
    overflow: hidden;
  }

  .card > :global(* + *) {
    border-top: var(--hairline);
  }

  .title {
    gap: var(--space-1);
    height: 36px;
    padding: 0 var(--space-2) 0 var(--space-3);
    background: var(--surface-sunken);
  }
</style>
