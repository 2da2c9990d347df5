<script lang="ts">
  import { Banner, Button } from '#renderer/ui/index.ts';
  import { activeIds } from '#shared/agents/entries.ts';
  import type { AgentView } from '#shared/config.ts';
  import { lists } from './lists.svelte.ts';

  let { agent }: { agent: AgentView } = $props();

  const ours = $derived(lists.conflicts.get(agent.name));
</script>

{#snippet version(title: string, hooks: string[], choice: string, choose: () => void)}
  <div class="stack version">
    <strong class="small">{title}</strong>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long list scrolls) -->
    <ol class="mono grow" aria-label={title} tabindex="0">
      {#each hooks as id, index (index)}<li>{id}</li>{:else}<li class="none">No hooks</li>{/each}
    </ol>
    <Button size="sm" onclick={choose}>{choice}</Button>
  </div>
{/snippet}

{#if ours}
  <div role="alert">
    <Banner
      tone="warning"
      flush
      title="Another program changed this list, so your edit was not saved."
    >
      <div class="versions">
        {@render version('In the file now', agent.hooks, 'Keep the file’s', () =>
          lists.conflicts.delete(agent.name),
        )}
        {@render version('Your edit', activeIds(ours.entries), 'Use mine', () =>
          lists.change(agent, 'Saved your list', ours),
        )}
      </div>
    </Banner>
  </div>
{/if}

<style>
  .versions {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-4);
    margin-top: var(--space-2);
  }

  .version {
    align-items: flex-start;
    gap: var(--space-1);
  }

  ol {
    width: 100%;
    max-height: 25vh;
    padding: 0;
    overflow: auto;
    list-style-position: inside;
  }

  .none {
    list-style: none;
  }
</style>
