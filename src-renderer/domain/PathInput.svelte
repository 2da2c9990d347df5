<!-- A path, typed with completion or chosen in the system's dialog where the host has one. -->
<script lang="ts">
  import { call } from '#renderer/api/client.ts';
  import { workspace } from '#renderer/state/workspace.svelte.ts';
  import { attempt, autoLoad, Button, TextInput } from '#renderer/ui/index.ts';
  import type { Input } from '#shared/ipc/table.ts';

  interface Props extends Omit<Input<'app.pickPath'>, 'defaultPath'> {
    value: string;
    placeholder?: string;
  }

  let { value = $bindable(), kind, title, extensions, placeholder }: Props = $props();

  const id = $props.id();
  const completions = autoLoad((signal) =>
    call(
      'app.completePath',
      { path: value, foldersOnly: kind === 'folder', extensions },
      { signal },
    ),
  );

  async function browse() {
    const options = { kind, title, extensions, defaultPath: value || undefined };
    value = (await attempt(() => call('app.pickPath', options))) ?? value;
  }
</script>

<div class="cluster">
  <TextInput bind:value mono list={id} {placeholder} />
  <datalist {id}>
    {#each completions.value ?? [] as path (path)}<option value={path}></option>{/each}
  </datalist>
  {#if workspace.info.value?.hasDialogs}<Button onclick={browse}>Browse…</Button>{/if}
</div>
