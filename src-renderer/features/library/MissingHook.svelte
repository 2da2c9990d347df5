<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import { call } from '#renderer/api/client.ts';
  import { autoLoad, Banner, Button, CodeBlock, EmptyState } from '#renderer/ui/index.ts';

  let { id, ontrash }: { id: string; ontrash(): void } = $props();

  const draft = autoLoad((signal) => call('editor.readDraft', { id }, { signal }));
  const edits = $derived(draft.error ? [] : (draft.value?.edits ?? []));
</script>

{#if edits.length}
  <div class="scroll padded stack">
    <Banner tone="warning" title="{id} was moved or deleted outside Hookbench.">
      Your draft is kept, and returns to the editor when the folder does.
    </Banner>
    {#each edits as { path, text } (path)}
      <h2 class="mono">{path}</h2>
      <CodeBlock label="the draft of {path}" {text} />
    {/each}
  </div>
{:else if !draft.loading}
  <EmptyState
    icon={SearchX}
    title="There is no hook {id}"
    description="It may have been renamed or deleted, or belong to another config."
  >
    <Button onclick={ontrash}>See recently deleted</Button>
  </EmptyState>
{/if}
