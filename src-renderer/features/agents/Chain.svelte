<!-- Cards that act one after another. -->
<script lang="ts" generics="Step">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import type { Snippet } from 'svelte';

  let { steps, empty, step }: { steps: Step[]; empty: string; step: Snippet<[Step]> } = $props();
</script>

{#if steps.length}
  <ol>
    {#each steps as item, index (index)}
      <li>
        {#if index}<ArrowRight size={14} class="muted" />{/if}
        <div class="card">{@render step(item)}</div>
      </li>
    {/each}
  </ol>
{:else}
  <p class="small muted">{empty}</p>
{/if}

<style>
  ol {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-start;
    gap: 6px;
    padding: 0;
  }

  li {
    display: flex;
    gap: 6px;
    min-width: 0;
  }

  li > :global(svg) {
    margin-top: 7px;
  }

  .card {
    min-width: 0;
    max-width: 340px;
    padding: var(--space-1) var(--space-2);
    background: var(--surface-sunken);
    overflow-wrap: anywhere;
  }

  p {
    padding-top: 3px;
  }
</style>
