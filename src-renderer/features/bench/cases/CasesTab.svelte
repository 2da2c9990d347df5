<script lang="ts">
  import BadgeCheck from '@lucide/svelte/icons/badge-check';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { onMount, untrack } from 'svelte';
  import { benchLink } from '#renderer/domain/bench.svelte.ts';
  import type { Target } from '#renderer/domain/fire/firing.svelte.ts';
  import RunButton from '#renderer/domain/RunButton.svelte';
  import { router, workspace } from '#renderer/state/index.ts';
  import {
    Banner,
    Button,
    EmptyState,
    formatDuration,
    List,
    Loaded,
    Split,
    Toolbar,
    type Load,
  } from '#renderer/ui/index.ts';
  import type { Subject } from '#shared/cases/case.ts';
  import type { Output } from '#shared/ipc/table.ts';
  import { CaseRuns } from './case-runs.svelte.ts';
  import CaseDetail from './CaseDetail.svelte';
  import CaseStatus from './CaseStatus.svelte';
  import VerifyDialog from './VerifyDialog.svelte';

  interface Props {
    subject: Subject;
    target: Target;
    file: Load<Output<'cases.list'> | undefined>;
  }

  let { subject, target, file }: Props = $props();

  const runs = new CaseRuns();
  let verifying = $state(false);

  const cases = $derived(file.value?.cases ?? []);
  const selected = $derived(
    cases.find(({ name }) => name === router.params('bench').case) ?? cases[0],
  );
  const { passed, failed } = $derived(runs.tally(cases));

  // Results are cleared when a hook, the config or a draft changes.
  const tested = $derived(JSON.stringify([workspace.version, target.drafts]));
  $effect(() => {
    void tested;
    untrack(() => runs.clear());
  });

  onMount(() => {
    void file.refresh();
    return runs.running.interrupt;
  });
</script>

<Loaded load={file} what="the cases">
  {#if selected}
    <Toolbar>
      <RunButton
        label="Run all"
        work={runs.running}
        onrun={() => runs.run(subject, cases, target.drafts)}
      />
      {#if target.hook}<Button icon={BadgeCheck} onclick={() => (verifying = true)}>
          Verify…
        </Button>{/if}
      <span class="tally numeric" data-testid="tally">
        {#if passed + failed > 0}{passed} passed, {failed} failed{/if}
      </span>
      <span class="grow"></span>
      <span class="path mono muted truncate" data-tooltip={file.value?.path}>
        {workspace.shorten(file.value?.path ?? '')}
      </span>
    </Toolbar>
    {#if runs.running.task.error}<Banner tone="danger" flush>{runs.running.task.error}</Banner>{/if}
    <Split name="bench-cases" size={40} min={25}>
      {#snippet first()}
        <List
          label="Cases"
          items={cases}
          key={({ name }) => name}
          selected={selected.name}
          onselect={({ name }) => router.update('bench', { case: name })}
          onactivate={(saved) => runs.run(subject, [saved], target.drafts)}
        >
          {#snippet row(saved)}
            {const result = $derived(runs.resultOf(saved))}
            <CaseStatus {result} compact />
            <span class="truncate grow">{saved.name}</span>
            {#if result}<span class="small muted numeric">
                {formatDuration(result.durationMs)}
              </span>{/if}
          {/snippet}
        </List>
      {/snippet}
      {#snippet second()}
        <CaseDetail
          {subject}
          saved={selected}
          result={runs.resultOf(selected)}
          onrun={() => runs.run(subject, [selected], target.drafts)}
        />
      {/snippet}
    </Split>
  {:else}
    <EmptyState
      icon={ListChecks}
      title="No cases yet"
      description="A case is a request with what to expect. Save one from a run, a receipt or a backtest; hookbench test runs them all in CI."
    >
      {#if target.hook}
        <Button variant="primary" icon={BadgeCheck} onclick={() => (verifying = true)}>
          Verify…
        </Button>
      {:else}
        <Button variant="primary" href={benchLink(subject)}>Run an event</Button>
      {/if}
    </EmptyState>
  {/if}
</Loaded>
{#if verifying && target.hook}
  <VerifyDialog hook={target.hook} drafts={target.drafts} onclose={() => (verifying = false)} />
{/if}

<style>
  .tally {
    white-space: nowrap;
  }
  .path {
    max-width: 40%;
  }
</style>
