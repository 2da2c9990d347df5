<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Shapes from '@lucide/svelte/icons/shapes';
  import { call } from '#renderer/api/client.ts';
  import { links, router } from '#renderer/state/index.ts';
  import { attempt, Banner, Button, Dialog, formatCount, toast } from '#renderer/ui/index.ts';
  import { SAMPLE_EVENTS } from './sample-events.ts';

  let running = $state(false);
  let confirming = $state(false);

  async function run(signal: AbortSignal) {
    let receipts = 0;
    for (const spec of SAMPLE_EVENTS) {
      const { steps } = await call('run.fire', { target: { agent: 'coder' }, spec }, { signal });
      if (signal.aborted) return;
      receipts += steps.filter(({ status }) => status === 'ran').length;
    }
    router.go(links.receipts());
    toast(`${formatCount(SAMPLE_EVENTS.length, 'event')} left ${formatCount(receipts, 'receipt')}`);
  }

  // Leaving the sample ends the run, so that it can never reach the hooks of the next config.
  const leaving = new AbortController();
  $effect(() => () => leaving.abort());

  async function start() {
    running = true;
    await attempt(() => run(leaving.signal));
    running = false;
  }

  async function reset() {
    confirming = false;
    await attempt(() => call('app.openSample', { reset: true }));
  }
</script>

<Banner icon={Shapes} title="Sample workspace." flush>
  Nothing you do here touches your Raw folders.
  {#snippet actions()}
    <Button size="sm" variant="ghost" onclick={() => (confirming = true)}>Reset…</Button>
    <Button size="sm" icon={Play} busy={running} onclick={start}>Run sample events</Button>
  {/snippet}
</Banner>

<Dialog bind:open={confirming} title="Reset the sample?" size="sm" onsubmit={reset}>
  <p>Every hook that you wrote or changed in the sample is deleted. This cannot be undone.</p>
  {#snippet footer()}
    <Button onclick={() => (confirming = false)}>Cancel</Button>
    <Button type="submit" variant="danger">Reset sample</Button>
  {/snippet}
</Dialog>
