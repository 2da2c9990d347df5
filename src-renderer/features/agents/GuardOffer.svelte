<script lang="ts">
  import Shield from '@lucide/svelte/icons/shield';
  import { call } from '#renderer/api/client.ts';
  import { links, router, workspace } from '#renderer/state/index.ts';
  import { Banner, Button, Task, toast } from '#renderer/ui/index.ts';
  import type { AgentView } from '#shared/config.ts';
  import { lists } from './lists.svelte.ts';

  let { agent }: { agent: AgentView } = $props();

  // A paused hook counts, since resuming it is the way to get its gate back.
  const hasNoGate = $derived(
    lists
      .of(agent)
      .entries.every(({ id }) => workspace.hook(id)?.events.includes('PreToolUse') === false),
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

{#if hasNoGate}
  <Banner icon={Shield} title="No hook checks this agent’s tool calls.">
    A guard denies forced pushes, recursive removal, reading secrets and the like, with no code to
    write. It stops accidents and is no sandbox.
    {#snippet actions()}
      <Button busy={adding.busy} onclick={() => adding.run(add)}>Add a guard</Button>
    {/snippet}
  </Banner>
  {#if adding.error}<Banner tone="danger">{adding.error}</Banner>{/if}
{/if}
