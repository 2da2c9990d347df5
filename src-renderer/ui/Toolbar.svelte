<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<div class="toolbar cluster">{@render children()}</div>

<style>
  .toolbar {
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    padding: 6px var(--space-2);
    border-bottom: var(--hairline);
  }
</style>
