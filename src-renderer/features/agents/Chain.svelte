<!-- Steps that act one after another, each numbered by its place in the config. -->
<script lang="ts" generics="Step extends { position: number }">
  import type { Snippet } from 'svelte';
  import { Button, formatCount } from '#renderer/ui/index.ts';

  interface Props {
    steps: Step[];
    empty: string;
    step: Snippet<[Step]>;
    actions?: Snippet<[Step]>;
  }

  let { steps, empty, step, actions }: Props = $props();

  const STEPS_AT_ONCE = 20;
  let drawn = $state(STEPS_AT_ONCE);
  const hidden = $derived(steps.length - drawn);
</script>

{#if steps.length}
  <ol class="card">
    {#each steps.slice(0, drawn) as item, index (index)}
      <li>
        <span class="small muted numeric" aria-hidden="true">{item.position}</span>
        <div>{@render step(item)}</div>
        {#if actions}<span class="actions">{@render actions(item)}</span>{/if}
      </li>
    {/each}
  </ol>
  {#if hidden > 0}
    <Button size="sm" variant="ghost" stepper onclick={() => (drawn += STEPS_AT_ONCE)}>
      Show more ({formatCount(hidden)} left)
    </Button>
  {/if}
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

  .actions {
    grid-area: 1 / 3;
    align-self: start;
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
