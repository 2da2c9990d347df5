<script lang="ts">
  import { host } from '#renderer/state/index.ts';
  import { Banner, Button, copyText } from '#renderer/ui/index.ts';
  import ConflictDialog from './ConflictDialog.svelte';
  import type { OpenHook } from './open-hook.svelte.ts';

  let { open, checkError }: { open: OpenHook; checkError?: Error } = $props();

  let comparing = $state<string>();
  const compared = $derived(open.conflicts.find(({ path }) => path === comparing));
</script>

<div class="stack notices">
  {#each open.conflicts as { path } (path)}
    <Banner
      tone="warning"
      title="{path} was {open.file(path) ? 'changed' : 'deleted'} since your draft began."
    >
      Your draft is safe. Choose which to keep before saving.
      {#snippet actions()}<Button size="sm" onclick={() => (comparing = path)}>
          Compare
        </Button>{/snippet}
    </Banner>
  {/each}
  {#if open.saving.error}
    <Banner tone="danger" title="Not saved.">{open.saving.error} Your draft is still here.</Banner>
  {/if}
  {#if open.draft.problem}
    <Banner tone="warning" title="Unsaved edits will not outlast this window.">
      {open.draft.problem}
      {#snippet actions()}
        {#each open.draft.edits as { path, text } (path)}
          <Button size="sm" onclick={() => copyText(text)}>Copy {path}</Button>
        {/each}
      {/snippet}
    </Banner>
  {:else if host.stopped && !open.readOnly}
    <Banner tone="info" title="Editing is off, since nothing could store what you type.">
      {#if open.dirty}Your draft is stored, and will be here when Hookbench starts again.{/if}
    </Banner>
  {/if}
  {#if checkError}
    <Banner tone="warning" title="The draft could not be checked.">{checkError.message}</Banner>
  {/if}
</div>

{#if compared}
  <ConflictDialog {open} edit={compared} onclose={() => (comparing = undefined)} />
{/if}

<style>
  .notices {
    flex: none;
    gap: var(--space-2);
  }

  .notices:has(:global(*)) {
    padding: var(--space-2) var(--space-4);
    border-bottom: var(--hairline);
  }
</style>
