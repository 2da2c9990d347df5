<!-- Steps that act one after another. -->
<script lang="ts" generics="Step">
  import type { Snippet } from 'svelte';

  let { steps, empty, step }: { steps: Step[]; empty: string; step: Snippet<[Step]> } = $props();

  /** A long chain is drawn over several frames, so that the window never stalls. */
  const STEPS_A_FRAME = 15;
  let drawn = $state(STEPS_A_FRAME);

  $effect(() => {
    if (drawn >= steps.length) return;
    const frame = requestAnimationFrame(() => (drawn += STEPS_A_FRAME));
    return () => cancelAnimationFrame(frame);
  });
</script>

{#if steps.length}
  <ol class="card">
    {#each steps.slice(0, drawn) as item, index (index)}
      <li>
        <span class="small muted numeric" aria-hidden="true">{index + 1}</span>
        <div>{@render step(item)}</div>
      </li>
    {/each}
  </ol>
{:else}
  <p class="small muted">{empty}</p>
{/if}

<style>
  ol {
    max-width: 880px;
    margin-top: -2px;
    padding: 0;
    background: var(--surface-sunken);
  }

  li {
    display: grid;
    grid-template-columns: minmax(16px, auto) minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-2);
    padding: 5px var(--space-3) 5px 6px;
    overflow-wrap: anywhere;
  }

  li + li {
    border-top: var(--hairline);
  }

  span {
    text-align: right;
  }

  div {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 2px var(--space-3);
  }

  p {
    padding-top: 3px;
  }
</style>
