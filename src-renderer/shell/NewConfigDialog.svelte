<script lang="ts">
  import { call } from '#renderer/api/client.ts';
  import { PathInput } from '#renderer/domain/index.ts';
  import { workspace } from '#renderer/state/index.ts';
  import { Button, Dialog, Field, Task, TextInput } from '#renderer/ui/index.ts';

  let { onclose }: { onclose(): void } = $props();

  const missingPath = workspace.isMissing ? workspace.info.value?.configPath : undefined;
  let path = $state(missingPath ? workspace.shorten(missingPath) : '~/raw/config.json');
  let agent = $state('coder');
  let modelId = $state('qwen3');

  const task = new Task();
  const required = (value: string, what: string) => (value.trim() ? undefined : `Enter ${what}.`);
  const errors = $derived({
    path: required(path, 'a path'),
    agent: required(agent, 'a name'),
    modelId: required(modelId, 'a model'),
  });

  async function create() {
    if (Object.values(errors).some(Boolean)) return;
    const input = { path, agent: agent.trim(), modelId: modelId.trim() };
    if (await task.run(() => call('app.createConfig', input))) onclose();
  }
</script>

<Dialog title="Create a config" {onclose} onsubmit={create}>
  <Field label="Path" error={errors.path ?? task.error}>
    <PathInput bind:value={path} kind="save" title="Create a config" extensions={['json']} />
  </Field>
  <Field label="Agent name" error={errors.agent}><TextInput bind:value={agent} /></Field>
  <Field
    label="Ollama model"
    hint="Raw needs a model for each agent; Hookbench never calls it. For another provider, edit the file afterwards."
    error={errors.modelId}
  >
    <TextInput bind:value={modelId} mono />
  </Field>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" busy={task.busy}>Create</Button>
  {/snippet}
</Dialog>
