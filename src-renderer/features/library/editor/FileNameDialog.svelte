<script lang="ts">
  import { untrack } from 'svelte';
  import { Button, Dialog, Field, Task, TextInput } from '#renderer/ui/index.ts';

  interface Props {
    title: string;
    description?: string;
    hint?: string;
    confirm: string;
    suggestion?: string;
    onsubmit(path: string): Promise<void>;
    onclose(): void;
  }

  let { title, description, hint, confirm, suggestion = '', onsubmit, onclose }: Props = $props();

  const task = new Task();
  let typed = $state(untrack(() => suggestion));

  async function submit(): Promise<void> {
    const path = typed.trim().replace(/^\.\//, '');
    if (!path) task.error = 'Type a name, such as util.mjs.';
    else if (await task.run(() => onsubmit(path))) onclose();
  }
</script>

<Dialog {title} {description} size="sm" {onclose} onsubmit={submit}>
  <Field label="File name" error={task.error} {hint}>
    <TextInput mono bind:value={typed} />
  </Field>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" busy={task.busy}>{confirm}</Button>
  {/snippet}
</Dialog>
