<!-- For a receipt's detail pane: send its event to the hook as it is now, or keep it as a case. -->
<script lang="ts">
  import BookmarkPlus from '@lucide/svelte/icons/bookmark-plus';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { call } from '#renderer/api/client.ts';
  import { bench } from '#renderer/domain/bench.svelte.ts';
  import { Interruptible } from '#renderer/domain/interruptible.svelte.ts';
  import { saveCases } from '#renderer/domain/save-cases.ts';
  import TraceView from '#renderer/domain/trace/TraceView.svelte';
  import { attempt, Banner, Button, Dialog, Failure, Loading } from '#renderer/ui/index.ts';
  import { judge } from '#shared/cases/judge.ts';
  import type { Trace } from '#shared/hooks/trace.ts';
  import type { Output } from '#shared/ipc/table.ts';
  import type { ReceiptDetail } from '#shared/receipts/timeline.ts';

  let { receipt }: { receipt: ReceiptDetail } = $props();

  let replay = $state.raw<Interruptible<Output<'cases.fromReceipt'> & { trace: Trace }>>();

  function start() {
    replay = new Interruptible();
    void replay.start(async (options) => {
      const recorded = await call('cases.fromReceipt', { key: receipt.key });
      const { name, expect, files, ...spec } = recorded.asCase;
      const trace = await call('run.fire', { target: recorded.subject, spec, asCase: {} }, options);
      return { ...recorded, trace };
    });
  }

  function close() {
    replay?.interrupt();
    replay = undefined;
  }

  async function save() {
    const { subject, asCase } = await call('cases.fromReceipt', { key: receipt.key });
    await saveCases(subject, [asCase], {
      cwd: receipt.conversation.cwd,
      inProject: receipt.source === 'raw',
    });
  }
</script>

<Button size="sm" icon={RotateCw} disabled={!receipt.replayable} onclick={start}>Replay</Button>
<Button size="sm" icon={BookmarkPlus} disabled={!receipt.replayable} onclick={() => attempt(save)}>
  Save as case
</Button>

{#if replay}
  {const { result, task } = $derived(replay)}
  <Dialog
    title="Replay of {receipt.id}"
    description="The hook as it is saved now, in a scratch folder, which is no sandbox."
    size="lg"
    onclose={close}
  >
    {#if result}
      {const differences = $derived(judge(result.asCase.expect, result.trace))}
      <Banner
        tone={differences.length > 0 ? 'warning' : 'success'}
        title={differences.length > 0 ? 'It differs from the receipt' : 'The same as the receipt'}
      >
        {#each differences as difference, index (index)}<p>{difference}</p>{/each}
      </Banner>
      <TraceView trace={result.trace} />
    {:else if task.error}
      <Failure title="It could not be replayed" error={task.error} />
    {:else}
      <Loading label="Running…" />
    {/if}
    {#snippet footer()}
      {#if result}<Button onclick={() => bench.open(result.subject, result.asCase)}>
          Open on the bench
        </Button>{/if}
      <Button variant="primary" onclick={close}>{task.busy ? 'Interrupt' : 'Done'}</Button>
    {/snippet}
  </Dialog>
{/if}
