<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  interface Props {
    open?: boolean;
    summary: Snippet | string;
    /** Rendered only while open. */
    children: Snippet;
  }

  let { open = $bindable(false), summary, children }: Props = $props();
</script>

<details bind:open>
  <summary class="cluster">
    <ChevronRight size={14} class="chevron" />
    {#if typeof summary === 'string'}{summary}{:else}{@render summary()}{/if}
  </summary>
  {#if open}<div class="stack body">{@render children()}</div>{/if}
</details>

<style>
  summary {
    min-height: var(--row);
    border-radius: var(--radius-sm);
    cursor: default;
    list-style: none;
  }
  summary:hover {
    background: var(--surface-hover);
  }
  summary > :global(.chevron) {
    color: var(--text-muted);
  }
  details[open] > summary > :global(.chevron) {
    rotate: 90deg;
  }
  .body {
    padding: var(--space-1) 0 var(--space-3) 22px;
  }
</style>
