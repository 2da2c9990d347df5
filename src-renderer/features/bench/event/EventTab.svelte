<script lang="ts">
  import { untrack } from 'svelte';
  import { router } from '#renderer/shell/index.ts';
  import { Split } from '#renderer/ui/index.ts';
  import type { Subject } from '#shared/cases/case.ts';
  import { isHookEvent } from '#shared/raw/events.ts';
  import { bench } from '../bench.svelte.ts';
  import RunBar from '../RunBar.svelte';
  import RunButton from '../RunButton.svelte';
  import EventFields from './EventFields.svelte';
  import type { Target } from './trial.svelte.ts';
  import TrialResult from './TrialResult.svelte';

  let { subject, target }: { subject: Subject; target: Target } = $props();

  const { trial } = $derived(bench);
  const input = $derived(trial.inputFor(target, bench.cwd));

  // A link may name the event. It is taken once, and the form is the user's from then on.
  $effect(() => {
    const { event } = router.params('bench');
    if (!isHookEvent(event)) return;
    untrack(() => trial.form.chooseEvent(event));
    router.update('bench', { event: undefined });
  });

  const hook = $derived(target.hook);
  $effect(() => {
    if (hook) void untrack(() => trial.suggest(target));
  });
</script>

<Split name="bench-event" size={40} min={30}>
  {#snippet first()}
    <div class="scroll">
      <div class="padded stack"><EventFields form={trial.form} agent={target.agent} /></div>
    </div>
    <RunBar>
      <RunButton work={trial.firing} disabled={!input} onrun={() => input && trial.fire(input)} />
    </RunBar>
  {/snippet}
  {#snippet second()}
    <div class="scroll">
      <div class="padded stack"><TrialResult {trial} {input} {subject} /></div>
    </div>
  {/snippet}
</Split>
