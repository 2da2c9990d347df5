<script lang="ts">
  import { Banner, Button } from '#renderer/ui/index.ts';
  import { activeIds } from '#shared/agents/entries.ts';
  import type { AgentView } from '#shared/config.ts';
  import { saveList } from './edits.ts';
  import { lists } from './lists.svelte.ts';

  let { agent }: { agent: AgentView } = $props();

  const ours = $derived(lists.conflicts.get(agent.name));
</script>

{#snippet version(title: string, hooks: string[], choice: string, choose: () => void)}
  <div class="stack version">
    <strong class="small">{title}</strong>
    <ol class="mono grow" aria-label={title}>
      {#each hooks as id, index (index)}<li>{id}</li>{:else}<li class="none">No hooks</li>{/each}
    </ol>
    <Button size="sm" onclick={choose}>{choice}</Button>
  </div>
{/snippet}

{#if ours}
  <div role="alert">
    <Banner tone="warning" title="Another program changed this list, so your edit was not saved.">
      <div class="versions">
        {@render version('In the file now', agent.hooks, 'Keep the file’s', () =>
          lists.conflicts.delete(agent.name),
        )}
        {@render version('Your edit', activeIds(ours.entries), 'Use mine', () =>
          saveList(agent, 'Saved your list', ours),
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
    padding: 0;
    list-style-position: inside;
  }

  .none {
    list-style: none;
  }
</style>
