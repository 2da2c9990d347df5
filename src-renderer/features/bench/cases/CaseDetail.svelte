<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Play from '@lucide/svelte/icons/play';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { call } from '#renderer/api/client.ts';
  import { bench } from '#renderer/domain/bench.svelte.ts';
  import TraceView from '#renderer/domain/trace/TraceView.svelte';
  import { router, useCommands } from '#renderer/state/index.ts';
  import CodeEditor from '#renderer/ui/code/CodeEditor.svelte';
  import {
    attempt,
    Banner,
    Button,
    IconButton,
    PageHeader,
    Task,
    toast,
  } from '#renderer/ui/index.ts';
  import type { CaseResult, SavedCase, Subject } from '#shared/cases/case.ts';
  import CaseStatus from './CaseStatus.svelte';

  interface Props {
    subject: Subject;
    saved: SavedCase;
    result?: CaseResult;
    onrun(): unknown;
  }

  let { subject, saved, result, onrun }: Props = $props();

  const stored = $derived(JSON.stringify(saved, null, 2));
  let json = $derived(stored);
  const edited = $derived(json !== stored);
  const saving = new Task();

  const save = () =>
    saving.run(async () => {
      const replacement = await call('cases.edit', { subject, name: saved.name, json });
      json = JSON.stringify(replacement, null, 2);
      router.update('bench', { case: replacement.name });
      bench.casesVersion++;
    });

  async function remove() {
    // The props may have changed by the time of an Undo.
    const owner = subject;
    const removed = saved;
    await call('cases.remove', { subject: owner, name: removed.name });
    bench.casesVersion++;
    const run = async () => {
      await call('cases.add', { subject: owner, cases: [removed] });
      bench.casesVersion++;
    };
    toast('Deleted the case', { detail: removed.name, action: { label: 'Undo', run } });
  }

  useCommands(() => [{ id: 'file.save', label: 'Save the case', enabled: edited, run: save }]);
</script>

<PageHeader title={saved.name} level={2}>
  <CaseStatus {result} />
  {#snippet actions()}
    <IconButton icon={Play} label="Run this case" disabled={edited} onclick={onrun} />
    <IconButton
      icon={FlaskConical}
      label="Open in the event form"
      onclick={() => bench.open(subject, saved)}
    />
    <IconButton icon={Trash} label="Delete this case" onclick={() => attempt(remove)} />
  {/snippet}
</PageHeader>
<div class="scroll">
  <div class="padded stack">
    {#if result && !result.passed}
      <Banner tone="danger">
        {#each result.failures as failure, index (index)}<p>{failure}</p>{/each}
      </Banner>
    {/if}
    <CodeEditor bind:value={json} label="Case as JSON" language="json" compact />
    {#if edited}
      {#if saving.error}<Banner tone="danger">{saving.error}</Banner>{/if}
      <div class="cluster">
        <Button variant="primary" busy={saving.busy} onclick={save}>Save</Button>
        <Button onclick={() => (json = stored)}>Revert</Button>
      </div>
    {/if}
    {#if result?.trace}<TraceView trace={result.trace} />{/if}
  </div>
</div>
