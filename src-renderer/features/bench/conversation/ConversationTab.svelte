<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import { onMount } from 'svelte';
  import { call } from '#renderer/api/client.ts';
  import { bench } from '#renderer/domain/bench.svelte.ts';
  import type { Target } from '#renderer/domain/fire/firing.svelte.ts';
  import RunBar from '#renderer/domain/fire/RunBar.svelte';
  import { Interruptible } from '#renderer/domain/interruptible.svelte.ts';
  import RunButton from '#renderer/domain/RunButton.svelte';
  import { pickPath } from '#renderer/state/index.ts';
  import CodeEditor from '#renderer/ui/code/CodeEditor.svelte';
  import {
    attempt,
    Button,
    EmptyState,
    Failure,
    Loading,
    Split,
    toast,
    Toolbar,
  } from '#renderer/ui/index.ts';
  import type { Simulation } from '#shared/hooks/trace.ts';
  import SimulationView from './SimulationView.svelte';

  let { target }: { target: Target } = $props();

  const playing = new Interruptible<Simulation>();

  const play = () =>
    playing.start((options) =>
      call(
        'run.simulate',
        { target, script: bench.script ?? '', name: 'The script', cwd: bench.cwd },
        options,
      ),
    );

  async function load(path?: string) {
    const previous = bench.script;
    bench.script = await call('run.script', { path });
    if (previous === undefined || previous === bench.script) return;
    toast('Replaced the script', {
      action: { label: 'Undo', run: () => (bench.script = previous) },
    });
  }

  async function open() {
    const path = await pickPath({
      kind: 'file',
      title: 'Open a conversation script',
      extensions: ['json'],
    });
    if (path) await load(path);
  }

  onMount(() => {
    if (bench.script === undefined) void attempt(load);
    return playing.interrupt;
  });
</script>

<Split name="bench-conversation" size={44} min={30}>
  {#snippet first()}
    <Toolbar>
      <h3 class="grow">Script</h3>
      <Button size="sm" variant="ghost" onclick={() => attempt(load)}>Example</Button>
      <Button size="sm" icon={FolderOpen} onclick={() => attempt(open)}>Open…</Button>
    </Toolbar>
    <div class="pane">
      <CodeEditor
        value={bench.script ?? ''}
        onchange={(text) => (bench.script = text)}
        label="Conversation script"
        language="json"
      />
    </div>
    <RunBar><RunButton label="Play" work={playing} onrun={play} /></RunBar>
  {/snippet}
  {#snippet second()}
    {#if playing.task.busy}
      <Loading label="Playing…" />
    {:else if playing.task.error}
      <Failure
        title="The conversation could not be played"
        error={playing.task.error}
        onretry={play}
      />
    {:else if playing.result}
      <div class="scroll"><SimulationView simulation={playing.result} /></div>
    {:else}
      <EmptyState
        icon={MessagesSquare}
        title="Play a whole conversation"
        description="Prompts, tool calls, approvals and interrupts fire exactly the events that Raw would fire, with no model and no real tools."
      />
    {/if}
  {/snippet}
</Split>
