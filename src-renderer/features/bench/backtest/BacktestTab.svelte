<script lang="ts">
  import { workspace } from '#renderer/shell/index.ts';
  import { Split } from '#renderer/ui/index.ts';
  import type { Subject } from '#shared/cases/case.ts';
  import type { Target } from '../event/trial.svelte.ts';
  import BacktestView from './BacktestView.svelte';
  import ProposedOrder from './ProposedOrder.svelte';

  let { subject, target }: { subject: Subject; target: Target } = $props();

  const agent = $derived(workspace.agent(target.agent));
  // As text, so that a proposal is dropped only when the saved list really changes.
  const saved = $derived(JSON.stringify(agent?.hooks ?? []));
  let hooks: string[] = $derived(JSON.parse(saved));
</script>

{#if agent}
  <Split name="bench-backtest" size={27} min={20} minSecond={50}>
    {#snippet first()}<ProposedOrder {agent} bind:hooks />{/snippet}
    {#snippet second()}<BacktestView {subject} target={{ ...target, hooks }} />{/snippet}
  </Split>
{:else}
  <BacktestView {subject} {target} />
{/if}
