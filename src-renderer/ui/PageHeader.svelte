<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** 1 for a screen, 2 for the detail beside its list. */
    level?: 1 | 2;
    mono?: boolean;
    /** Beside the title: badges, a count, a status. */
    children?: Snippet;
    actions?: Snippet;
  }

  let { title, level = 1, mono, children, actions }: Props = $props();
</script>

<div class={['header', 'cluster', { detail: level === 2 }]}>
  <svelte:element this={`h${level}`} class={['title', 'truncate', { mono }]}>
    {title}
  </svelte:element>
  {@render children?.()}
  {#if actions}<div class="cluster actions">{@render actions()}</div>{/if}
</div>

<style>
  .header {
    flex: none;
    height: var(--header);
    padding: 0 var(--space-2) 0 var(--space-3);
    border-bottom: var(--hairline);
  }

  .detail {
    padding-left: var(--space-4);
  }

  .title {
    font-size: 14px;
  }

  .actions {
    flex: none;
    gap: 6px;
    margin-left: auto;
  }
</style>
