<!-- Send a call through its agent's hooks as they are now, or keep it as a case of that agent. -->
<script lang="ts">
  import BookmarkPlus from '@lucide/svelte/icons/bookmark-plus';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { call } from '#renderer/api/client.ts';
  import { Interruptible } from '#renderer/domain/interruptible.svelte.ts';
  import { saveCases } from '#renderer/domain/save-cases.ts';
  import TraceView from '#renderer/domain/trace/TraceView.svelte';
  import { attempt, Button, Dialog, Failure, Loading } from '#renderer/ui/index.ts';
  import type { Trace } from '#shared/hooks/trace.ts';
  import type { CallDetail } from '#shared/receipts/audit.ts';
  import { CALL_OUTCOMES } from '#shared/receipts/calls.ts';

  let { recorded, agent }: { recorded: CallDetail; agent: string } = $props();

  let replay = $state.raw<Interruptible<Trace>>();

  const asCase = () => call('calls.asCase', { key: recorded.key });
  const disabled = $derived(!recorded.replayable);

  function start() {
    replay = new Interruptible();
    void replay.start(async (options) => {
      const { name, expect, files, ...spec } = await asCase();
      return call('run.fire', { target: { agent }, spec, asCase: {} }, options);
    });
  }

  function close() {
    replay?.interrupt();
    replay = undefined;
  }

  async function save() {
    const origin = { cwd: recorded.conversation.cwd, inProject: recorded.hooks.length > 0 };
    await saveCases({ agent }, [await asCase()], origin);
  }
</script>

<Button size="sm" icon={RotateCw} {disabled} onclick={start}>Replay</Button>
<Button size="sm" icon={BookmarkPlus} {disabled} onclick={() => attempt(save)}>Save as case</Button>

{#if replay}
  {const { result, task } = $derived(replay)}
  <Dialog
    title="Replay through {agent}"
    description="Its gates as they are saved now, in a scratch folder, which is no sandbox. The call itself is not run."
    size="lg"
    onclose={close}
  >
    {#if result}
      <p class="muted">When it was recorded: {CALL_OUTCOMES[recorded.outcome].meaning}</p>
      <TraceView trace={result} />
    {:else if task.error}
      <Failure title="It could not be replayed" error={task.error} />
    {:else}
      <Loading label="Running…" />
    {/if}
    {#snippet footer()}
      <Button variant="primary" onclick={close}>{task.busy ? 'Interrupt' : 'Done'}</Button>
    {/snippet}
  </Dialog>
{/if}
