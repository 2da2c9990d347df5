<script lang="ts">
  import Bell from '@lucide/svelte/icons/bell';
  import Hand from '@lucide/svelte/icons/hand';
  import Scale from '@lucide/svelte/icons/scale';
  import Shield from '@lucide/svelte/icons/shield';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { call } from '#renderer/api/client.ts';
  import { FilterText } from '#renderer/domain/index.ts';
  import { links, workspace } from '#renderer/state/index.ts';
  import { autoLoad, Badge, Banner, Select, Toolbar } from '#renderer/ui/index.ts';
  import { hooksOn, rulesOn } from '#shared/raw/chain.ts';
  import type { AgentView } from '#shared/config.ts';
  import { EVENTS, HOOK_EVENTS, isGate, isToolEvent, type HookEvent } from '#shared/raw/events.ts';
  import Chain from './Chain.svelte';
  import { blockersOf } from './health.ts';
  import Stage from './Stage.svelte';

  let { agent, hooks }: { agent: AgentView; hooks: string[] } = $props();

  const EFFECT_TONES = { allow: 'success', ask: 'warning', deny: 'danger' } as const;
  const TOOL_GATE = HOOK_EVENTS.indexOf('PreToolUse');

  let tool = $state('');

  const tools = autoLoad((signal) => call('hooks.tools', { agent: agent.name }, { signal }));
  const options = $derived([
    { value: '', label: 'Any tool' },
    ...(tools.value?.tools ?? []).map(({ identity }) => ({ value: identity, label: identity })),
  ]);
  const loaded = $derived(hooks.map((id) => ({ id, manifest: workspace.hook(id)?.manifest })));
  const blockers = $derived(blockersOf(agent.name, hooks));
  const rules = $derived(rulesOn(agent.rules, tool));
  const isHidden = $derived(tool !== '' && rules[0]?.effect === 'deny');

  function noteOn(event: HookEvent): string {
    const { summary, reply } = EVENTS[event];
    return `${summary}. ${reply.note}`.trim();
  }
</script>

{#snippet stage(event: HookEvent)}
  {const isUnreached = $derived(isHidden && isToolEvent(event))}
  <Stage
    title={event}
    note={noteOn(event)}
    icon={isGate(event) ? Shield : Bell}
    tone={isGate(event) ? 'info' : 'neutral'}
    href={links.bench({ agent: agent.name, event })}
  >
    <Chain
      steps={isUnreached ? [] : hooksOn(event, loaded, tool)}
      empty={isUnreached ? 'Never reached: a rule hides this tool' : 'No hooks'}
    >
      {#snippet step({ id, subscriptions })}
        <a class="mono" href={links.hook(id)}>{id}</a>
        {#if tool && isToolEvent(event)}
          {#each subscriptions as { match, when }, index (index)}
            <span class="small"><FilterText {match} {when} /></span>
          {/each}
        {:else if isToolEvent(event)}
          <span class="small muted">
            {[...new Set(subscriptions.map(({ match }) => match ?? 'every tool'))].join(', ')}
            {#if subscriptions.some(({ when }) => when)}· conditional{/if}
          </span>
        {/if}
      {/snippet}
    </Chain>
  </Stage>
{/snippet}

<Toolbar>
  <label class="cluster tool">
    <span class="muted">Follow a call to</span>
    <Select bind:value={tool} {options} />
  </label>
</Toolbar>
{#if blockers.length}
  <Banner tone="danger" title="Raw will not start this agent." flush>
    None of this happens until you repair, pause or detach <code>{blockers.join(', ')}</code>.
  </Banner>
{/if}
<div class="scroll">
  <ol class="padded" aria-label="Pipeline of {agent.name}">
    {#each HOOK_EVENTS.slice(0, TOOL_GATE) as event (event)}{@render stage(event)}{/each}
    <Stage title="Rules" note="The last rule that matches a call decides." icon={Scale} tone="info">
      <Chain steps={rules} empty="No rules, so every call is allowed">
        {#snippet step({ position, effect, match, when })}
          <Badge tone={EFFECT_TONES[effect]} tooltip="Rule {position} of tools.rules">
            {effect}
          </Badge>
          <span class="small"><FilterText {match} {when} /></span>
        {/snippet}
      </Chain>
    </Stage>
    {@render stage('PreToolUse')}
    {#if rules.some(({ effect }) => effect === 'ask')}
      <Stage
        title="Approval"
        note="If a rule said ask. No hook can waive it."
        icon={Hand}
        tone="warning"
      />
    {/if}
    <Stage title="The tool runs" note="One of the next two events follows." icon={Wrench} />
    {#each HOOK_EVENTS.slice(TOOL_GATE + 1) as event (event)}{@render stage(event)}{/each}
  </ol>
</div>

<style>
  .tool {
    padding-left: var(--space-2);
  }
</style>
