<script lang="ts">
  import Shield from '@lucide/svelte/icons/shield';
  import { call } from '#renderer/api/client.ts';
  import { links, router, workspace } from '#renderer/state/index.ts';
  import { Banner, Button, Task, toast } from '#renderer/ui/index.ts';
  import type { AgentView } from '#shared/config.ts';
  import { startsGuard } from '#shared/guard/engine.ts';
  import { lists } from './lists.svelte.ts';

  interface Props {
    agent: AgentView;
    /** Also offers a guard to an agent that has gates of another kind. */
    besideGates?: boolean;
  }

  let { agent, besideGates = false }: Props = $props();

  // A paused hook counts, since resuming it is the way to get its gate back.
  const hooks = $derived(lists.of(agent).entries.map(({ id }) => workspace.hook(id)));
  const hasNoGate = $derived(hooks.every((hook) => hook?.events.includes('PreToolUse') === false));
  const hasNoGuard = $derived(hooks.every((hook) => hook?.manifest && !startsGuard(hook.manifest)));
  const title = $derived(
    hasNoGate ? 'No hook checks this agent’s tool calls.' : 'This agent has no ready-made guard.',
  );
  const adding = new Task();

  async function add() {
    const { name } = agent;
    const { id, notes } = await call('guard.protect', { agent: name, edits: [] });
    await workspace.refresh();
    toast(`${id} now guards ${name}`, {
      detail: notes.join(' ') || undefined,
      action: { label: 'See its rules', run: () => router.go(links.hook(id)) },
    });
  }
</script>

{#if hasNoGate || (besideGates && hasNoGuard)}
  <Banner icon={Shield} {title}>
    A guard denies forced pushes, recursive removal, reading secrets and the like, with no code to
    write. It stops accidents and is no sandbox.
    {#snippet actions()}
      <Button busy={adding.busy} onclick={() => adding.run(add)}>Add a guard</Button>
    {/snippet}
  </Banner>
  {#if adding.error}<Banner tone="danger">{adding.error}</Banner>{/if}
{/if}
