<script lang="ts">
  import { untrack } from 'svelte';
  import { Button, Dialog, Field, Task, TextInput } from '#renderer/ui/index.ts';

  interface Props {
    /** The file's present path; absent for a new file. */
    renaming?: string;
    onsubmit(path: string): Promise<void>;
    onclose(): void;
  }

  let { renaming, onsubmit, onclose }: Props = $props();

  const task = new Task();
  let typed = $state(untrack(() => renaming ?? ''));

  async function submit(): Promise<void> {
    const path = typed.trim().replace(/^\.\//, '');
    if (!path) task.error = 'Type a name, such as util.mjs.';
    else if (path === renaming || (await task.run(() => onsubmit(path)))) onclose();
  }
</script>

<Dialog
  title={renaming ? `Rename ${renaming}` : 'Add a file'}
  size="sm"
  {onclose}
  onsubmit={submit}
>
  <Field
    label="File name"
    error={task.error}
    hint={renaming
      ? 'The command and arguments in hook.json follow.'
      : 'A name such as lib/util.mjs makes its folder too.'}
  >
    <TextInput mono bind:value={typed} />
  </Field>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" busy={task.busy}>{renaming ? 'Rename' : 'Add'}</Button>
  {/snippet}
</Dialog>
