<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '#renderer/api/client.ts';
  import { PathInput } from '#renderer/domain/index.ts';
  import { Field } from '#renderer/ui/index.ts';
  import { showMade } from '../library.svelte.ts';
  import HookIdDialog from './HookIdDialog.svelte';

  let { initialPath = '', onclose }: { initialPath?: string; onclose(): void } = $props();

  let path = $state(untrack(() => initialPath));

  async function importFolder(to: string): Promise<void> {
    if (!path) throw new Error('Choose the folder to import.');
    await showMade(await call('editor.import', { path, to }), `Imported ${to}`);
  }
</script>

<HookIdDialog
  title="Import a Raw hook's folder"
  description="The folder is copied, and nothing in it is run."
  confirm="Import"
  suggestion={path.split(/[\\/]/).findLast(Boolean) ?? ''}
  onsubmit={importFolder}
  {onclose}
>
  <Field label="Folder" hint="The one that holds hook.json.">
    <PathInput bind:value={path} kind="folder" title="Import a Raw hook's folder" />
  </Field>
</HookIdDialog>
