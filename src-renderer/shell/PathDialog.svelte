<script lang="ts">
  import FileIcon from '@lucide/svelte/icons/file';
  import Folder from '@lucide/svelte/icons/folder';
  import { untrack } from 'svelte';
  import { call } from '#renderer/api/client.ts';
  import type { PathRequest } from '#renderer/state/pick-path.svelte.ts';
  import { autoLoad, Button, Dialog, Field, List, Task, TextInput } from '#renderer/ui/index.ts';

  interface Props extends PathRequest {
    settle(path: string | null): void;
  }

  let { kind, title, defaultPath, extensions, confirm, use, settle }: Props = $props();

  let typed = $state(untrack(() => defaultPath ?? '~/'));
  let marked = $state<string>();
  let input = $state<HTMLInputElement>();
  let list = $state<ReturnType<typeof List<string>>>();
  /** The existing file that the user has been warned about. */
  let replacing = $state<string>();

  const task = new Task();
  const completions = autoLoad((signal) =>
    call(
      'app.completePath',
      { path: typed, foldersOnly: kind === 'folder', extensions },
      { signal },
    ),
  );
  const paths = $derived(completions.value ?? []);
  const isFolder = (path: string) => /[\\/]$/.test(path);

  function edited() {
    marked = undefined;
    replacing = undefined;
    task.error = undefined;
  }

  function complete(path: string) {
    typed = path;
    edited();
    input?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    const only = paths.length === 1 && !completions.loading ? paths[0] : undefined;
    const offered = marked ?? only;
    if (event.key === 'Tab' && !event.shiftKey && offered && offered !== typed) {
      event.preventDefault();
      complete(offered);
    } else list?.navigate(event);
  }

  const submit = () =>
    task.run(async () => {
      const { path, exists } = await call('app.resolvePath', { path: typed, kind });
      if (kind === 'save' && exists && replacing !== path) {
        replacing = path;
        return;
      }
      await use?.(path);
      settle(path);
    });
</script>

<Dialog {title} onclose={() => settle(null)} onsubmit={submit}>
  <Field
    label="Path"
    hint="Tab completes a name. The arrow keys choose one."
    error={task.error}
    warning={replacing && 'This file already exists.'}
  >
    <TextInput bind:value={typed} bind:element={input} mono {onkeydown} oninput={edited} />
  </Field>
  <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the list handles keys) -->
  <div class="card entries" onclick={() => marked && complete(marked)}>
    {#if paths.length}
      <List
        bind:this={list}
        label="Completions"
        items={paths}
        key={(path) => path}
        selected={marked}
        onselect={(path) => (marked = path)}
        onactivate={complete}
      >
        {#snippet row(path)}
          {const Glyph = $derived(isFolder(path) ? Folder : FileIcon)}
          <Glyph size={14} class="muted" />
          <span class="truncate">{path.split(/[\\/]/).findLast(Boolean)}</span>
        {/snippet}
      </List>
    {:else if completions.value}
      <p class="muted">Nothing to complete</p>
    {/if}
  </div>
  {#snippet footer()}
    <Button onclick={() => settle(null)}>Cancel</Button>
    <Button type="submit" variant="primary" busy={task.busy} disabled={!typed.trim()}>
      {replacing ? 'Replace' : (confirm ?? (kind === 'save' ? 'Save' : 'Open'))}
    </Button>
  {/snippet}
</Dialog>

<style>
  .entries {
    display: flex;
    flex-direction: column;
    height: 198px;
    overflow: hidden;
  }

  p {
    margin: auto;
  }
</style>
