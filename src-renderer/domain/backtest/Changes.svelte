<script lang="ts">
  import { FindingsList } from '#renderer/domain/index.ts';
  import { Banner, formatCount, formatDuration, Segmented } from '#renderer/ui/index.ts';
  import {
    CHANGE_KINDS,
    CHANGE_LABELS,
    type CallGroup,
    type Change,
    type ChangeKind,
    type ScriptBacktest,
  } from '#shared/backtest.ts';
  import type { Expectation, Subject } from '#shared/cases/case.ts';
  import { nameCase } from '#shared/cases/naming.ts';
  import { saveCases } from '../save-cases.ts';
  import CallTable from './CallTable.svelte';

  let {
    result,
    subject,
    onopen,
  }: { result: ScriptBacktest; subject: Subject; onopen(row: CallGroup): unknown } = $props();

  let kind = $derived(CHANGE_KINDS.find((each) => result[each] > 0) ?? 'newlyBlocked');
  const rows = $derived(result.changes[kind]);
  const unlisted = $derived(result[kind] - rows.reduce((sum, { count }) => sum + count, 0));

  /** A case expects the new verdict. For a new failure, it expects the hook to run without one. */
  function expectation(change: Change): Expectation {
    if (kind === 'newlyBlocked') return { fires: true, verdict: 'deny', reason: change.why };
    return kind === 'newlyAllowed'
      ? { verdict: change.asks ? 'ask' : 'continue' }
      : { fires: true };
  }

  function save(change: Change) {
    const spec = { event: 'PreToolUse' as const, tool: change.tool, arguments: change.arguments };
    const expect = expectation(change);
    return saveCases(subject, [{ name: nameCase(spec, expect), ...spec, expect }], change.cwd);
  }

  const DETAILS: Record<ChangeKind, string> = {
    newlyBlocked: 'Reason',
    newlyAllowed: 'Was blocked by',
    newlyFailing: 'Error',
  };
</script>

{#if result.cancelled}
  <Banner tone="warning">Stopped early, so this covers only part of the history.</Banner>
{/if}
{#if result.warnings.length > 0}<FindingsList
    findings={result.warnings}
    label="Warnings"
    showHook
  />{/if}
<div class="cluster summary">
  <Segmented
    label="Changes"
    bind:value={kind}
    options={CHANGE_KINDS.map((value) => ({
      value,
      label: CHANGE_LABELS[value],
      count: result[value],
    }))}
  />
  <span class="small muted numeric">
    {formatCount(result.runs, 'run')} in {formatDuration(result.durationMs)}
  </span>
</div>
{#if rows.length > 0}
  <CallTable
    label={CHANGE_LABELS[kind]}
    {rows}
    detail={DETAILS[kind]}
    detailOf={({ hook, why }) =>
      'agent' in subject ? [hook, why].filter(Boolean).join(': ') : (why ?? hook ?? '')}
    {onopen}
    onsave={save}
  />
  {#if unlisted > 0}<p class="small muted">
      And {formatCount(unlisted, 'more call')}. hookbench backtest --run --limit lists any number.
    </p>{/if}
{:else}
  <p class="muted">No call is {CHANGE_LABELS[kind].toLowerCase()}.</p>
{/if}

<style>
  .summary {
    flex-wrap: wrap;
    gap: var(--space-3);
  }
</style>
