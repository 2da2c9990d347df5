<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, actions, children }: { title: string; actions?: Snippet; children: Snippet } =
    $props();

  const id = $props.id();
</script>

<section class="card" aria-labelledby={id}>
  <header class="cluster">
    <h3 {id} class="grow truncate">{title}</h3>
    {@render actions?.()}
  </header>
  <ul>{@render children()}</ul>
</section>

<style>
  header {
    min-height: 36px;
    padding: 0 var(--space-2) 0 var(--space-3);
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--surface-sunken);
  }

  ul {
    padding: 0;
    list-style: none;
  }
</style>
