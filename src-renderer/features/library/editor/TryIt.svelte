<!-- The event form and its result in one column, for a hook as it stands in the editor. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { bench } from '#renderer/domain/bench.svelte.ts';
  import EventFields from '#renderer/domain/fire/EventFields.svelte';
  import FireResult from '#renderer/domain/fire/FireResult.svelte';
  import RunBar from '#renderer/domain/fire/RunBar.svelte';
  import RunButton from '#renderer/domain/RunButton.svelte';
  import type { OpenHook } from './open-hook.svelte.ts';

  let { open }: { open: OpenHook } = $props();

  const firing = $derived(bench.firingOf(open.id));
  const target = $derived(open.target);
  const input = $derived(firing.inputFor(target, bench.cwd));
  let results: HTMLElement;

  $effect(() => {
    const shown = firing;
    void untrack(() => shown.suggest(target));
    return shown.work.interrupt;
  });

  async function run() {
    if (input) await firing.fire(input);
    results?.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="pane">
  <div class="scroll">
    <div class="padded stack"><EventFields form={firing.form} /></div>
    <div class="padded stack results" bind:this={results}>
      <FireResult {firing} {input} {target} />
    </div>
  </div>
  <RunBar><RunButton work={firing.work} disabled={!input} onrun={run} /></RunBar>
</div>

<style>
  .results {
    border-top: var(--hairline);
  }
</style>
