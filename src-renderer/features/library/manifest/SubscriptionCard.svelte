<script lang="ts">
  import Funnel from '@lucide/svelte/icons/funnel';
  import X from '@lucide/svelte/icons/x';
  import { Button, IconButton, Select } from '#renderer/ui/index.ts';
  import { EVENTS, HOOK_EVENTS, isGate, isHookEvent, isToolEvent } from '#shared/raw/events.ts';
  import type { Tool } from '#shared/raw/tools/tool.ts';
  import Completion from '#renderer/domain/filter/Completion.svelte';
  import ConditionFields from './ConditionFields.svelte';
  import {
    coveredBy,
    describeTools,
    firstCondition,
    matchMenu,
  } from '#renderer/domain/filter/choices.ts';
  import type { ManifestDocument } from './manifest-document.ts';
  import ManifestField from './ManifestField.svelte';

  let { manifest, index, tools }: { manifest: ManifestDocument; index: number; tools: Tool[] } =
    $props();

  const CHOICES = HOOK_EVENTS.toSorted((a, b) => Number(isGate(b)) - Number(isGate(a))).map(
    (value) =>
      isGate(value)
        ? { value, label: `${value} (gate)`, group: 'Gates, which can block' }
        : { value, label: value, group: 'Notifications' },
  );

  const path = $derived(['events', index]);
  const event = $derived(manifest.textAt(...path, 'name'));
  const match = $derived(manifest.textAt(...path, 'match'));
  const hasCondition = $derived(manifest.at(...path, 'when') !== undefined);
  const covered = $derived(coveredBy(match, tools));
  const options = $derived(
    isHookEvent(event)
      ? CHOICES
      : [{ value: event, label: event || 'Choose an event' }, ...CHOICES],
  );
  const meaning = $derived(
    isHookEvent(event)
      ? `${EVENTS[event].summary}${isGate(event) ? '. It can block.' : '.'}`
      : undefined,
  );

  const setMatch = (text: string) => manifest.set([...path, 'match'], text || undefined);
  const choices = $derived(matchMenu(tools, setMatch));
  const addCondition = () => manifest.set([...path, 'when'], firstCondition(covered));
</script>

<div class="card stack" role="group" aria-label="Event {index + 1}">
  <div class="pair">
    <ManifestField {manifest} paths={[[...path, 'name'], path]} label="Event" hint={meaning}>
      <Select bind:value={() => event, (name) => manifest.chooseEvent(index, name)} {options} />
    </ManifestField>
    {#if isToolEvent(event) || match}
      <ManifestField
        {manifest}
        paths={[[...path, 'match']]}
        label="Tools"
        hint="Covers {describeTools(covered)}"
      >
        <Completion
          bind:value={() => match, setMatch}
          placeholder="Every tool"
          menuLabel="Choose tools"
          {choices}
        />
      </ManifestField>
    {/if}
  </div>
  {#if hasCondition}
    <ConditionFields {manifest} {index} {covered} />
  {:else if isToolEvent(event)}
    <div><Button size="sm" icon={Funnel} onclick={addCondition}>Add a condition</Button></div>
  {/if}
  <span class="remove">
    <IconButton
      icon={X}
      size="sm"
      label="Remove event {index + 1}"
      onclick={() => manifest.removeEvent(index)}
    />
  </span>
</div>

<style>
  .card {
    position: relative;
    padding: var(--space-3);
  }

  .card :global(.pair) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  /* Two fields side by side, whose findings each get the whole width below them. */
  @container (width >= 400px) {
    .card :global(.pair) {
      grid-auto-flow: dense;
      grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
      row-gap: var(--space-1);
    }

    .card :global(.pair > *) {
      display: contents;
    }

    .card :global(.pair > :first-child > *) {
      grid-column: 1;
    }

    .card :global(.pair > :nth-child(2) > *) {
      grid-column: 2;
    }

    .card :global(.pair > * > label) {
      grid-row: 1;
    }

    .card :global(.pair > * > label + *) {
      grid-row: 2;
    }

    .card :global(.pair > * > .problem[data-tone]) {
      grid-column: 1 / -1;
    }
  }

  .remove {
    position: absolute;
    top: var(--space-1);
    right: var(--space-1);
  }
</style>
