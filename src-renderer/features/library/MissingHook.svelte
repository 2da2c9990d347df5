<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import { call } from '#renderer/api/client.ts';
  import { href, router } from '#renderer/state/index.ts';
  import { attempt, autoLoad, Banner, Button, CodeBlock, EmptyState } from '#renderer/ui/index.ts';
  import { offerUndo } from './library.svelte.ts';

  let { id, ontrash }: { id: string; ontrash(): void } = $props();

  const draft = autoLoad((signal) => call('editor.readDraft', { id }, { signal }));
  const edits = $derived(draft.error ? [] : (draft.value?.edits ?? []));

  async function discard(): Promise<void> {
    offerUndo(await call('editor.deleteStranded', { id }));
    router.go(href('hooks'));
  }
</script>

{#if edits.length}
  <div class="scroll padded stack">
    <Banner tone="warning" title="{id} was moved or deleted outside Hookbench.">
      Your draft is kept, and returns to the editor when the folder does.
      {#snippet actions()}<Button size="sm" onclick={() => attempt(discard)}>
          Delete the draft
        </Button>{/snippet}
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
    description="It may have been deleted, or belong to another config. If it was renamed, its draft and versions are under the new name."
  >
    <Button onclick={ontrash}>See recently deleted</Button>
  </EmptyState>
{/if}
