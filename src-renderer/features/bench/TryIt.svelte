<!-- The bench in one column, for a hook as it stands in the editor. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { DraftFiles } from '#shared/hooks/summary.ts';
  import { bench } from './bench.svelte.ts';
  import EventFields from './event/EventFields.svelte';
  import TrialResult from './event/TrialResult.svelte';
  import RunBar from './RunBar.svelte';
  import RunButton from './RunButton.svelte';

  let { hook, draft }: { hook: string; draft?: DraftFiles } = $props();

  const trial = $derived(bench.trialOf(hook));
  const target = $derived({ hook, drafts: draft && { [hook]: draft } });
  const input = $derived(trial.inputFor(target, bench.cwd));
  let results: HTMLElement;

  $effect(() => {
    const shown = trial;
    void untrack(() => shown.suggest(target));
    return shown.firing.interrupt;
  });

  async function run() {
    if (input) await trial.fire(input);
    results?.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="pane">
  <div class="scroll">
    <div class="padded stack"><EventFields form={trial.form} /></div>
    <div class="padded stack results" bind:this={results}>
      <TrialResult {trial} {input} subject={{ hook }} />
    </div>
  </div>
  <RunBar><RunButton work={trial.firing} disabled={!input} onrun={run} /></RunBar>
</div>

<style>
  .results {
    border-top: var(--hairline);
  }
</style>
