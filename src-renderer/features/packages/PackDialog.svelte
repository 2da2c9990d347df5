<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '#renderer/api/client.ts';
  import { PathInput } from '#renderer/domain/index.ts';
  import { workspace } from '#renderer/state/index.ts';
  import { Banner, Button, Dialog, Field, Task } from '#renderer/ui/index.ts';
  import type { Dialogs } from './dialogs.svelte.ts';

  interface Props {
    folder: string;
    out?: string;
    isFresh?: boolean;
    dialogs: Dialogs;
  }

  let { folder, out, isFresh, dialogs }: Props = $props();

  const task = new Task();
  let archive = $state(untrack(() => workspace.shorten(out ?? `${folder}.rawpkg`)));

  const pack = () =>
    task.run(async () => {
      const { path } = await call('packages.pack', { path: folder, out: archive });
      dialogs.open({ kind: 'verify', path, folder });
    });
</script>

<Dialog
  title="Pack a source folder"
  description="Packs {workspace.shorten(folder)} into one file, then tries it as a recipient would."
  onclose={dialogs.close}
  onsubmit={pack}
>
  {#if isFresh}<Banner tone="success">Exported to {workspace.shorten(folder)}.</Banner>{/if}
  <Field
    label="Archive"
    hint="An earlier package of this name is replaced; no other file is."
    error={task.error}
  >
    <PathInput bind:value={archive} kind="save" title="Save the package" extensions={['rawpkg']} />
  </Field>
  {#snippet footer()}
    <Button onclick={dialogs.close}>Not now</Button>
    <Button type="submit" variant="primary" busy={task.busy} disabled={!archive.trim()}>
      Pack and verify
    </Button>
  {/snippet}
</Dialog>
