<!-- A path, typed with completion or chosen in the system's dialog where the host has one. -->
<script lang="ts">
  import { call } from '#renderer/api/client.ts';
  import { workspace } from '#renderer/state/workspace.svelte.ts';
  import { attempt, autoLoad, Button, TextInput } from '#renderer/ui/index.ts';
  import type { Input } from '#shared/ipc/table.ts';

  interface Props extends Omit<Input<'app.pickPath'>, 'defaultPath'> {
    value: string;
    placeholder?: string;
    /** A folder will do in place of a file. System dialogs pick only one kind, so each gets a button. */
    takesFolder?: boolean;
  }

  let { value = $bindable(), kind, title, extensions, placeholder, takesFolder }: Props = $props();

  const id = $props.id();
  const completions = autoLoad((signal) =>
    call(
      'app.completePath',
      { path: value, foldersOnly: kind === 'folder', extensions },
      { signal },
    ),
  );

  async function browse(picked: typeof kind) {
    const options = { kind: picked, title, extensions, defaultPath: value || undefined };
    value = (await attempt(() => call('app.pickPath', options))) ?? value;
  }
</script>

<div class="cluster">
  <TextInput bind:value mono list={id} {placeholder} />
  <datalist {id}>
    {#each completions.value ?? [] as path (path)}<option value={path}></option>{/each}
  </datalist>
  {#if workspace.info.value?.hasDialogs}
    <Button onclick={() => browse(kind)}>{takesFolder ? 'File…' : 'Browse…'}</Button>
    {#if takesFolder}<Button onclick={() => browse('folder')}>Folder…</Button>{/if}
  {/if}
</div>
