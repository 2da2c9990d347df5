<script lang="ts">
  import GripVertical from '@lucide/svelte/icons/grip-vertical';
  import { tick } from 'svelte';
  import { dndzone, TRIGGERS, type DndEvent } from 'svelte-dnd-action';
  import { fromAction } from 'svelte/attachments';
  import { flip } from 'svelte/animate';
  import { prefersReducedMotion } from 'svelte/motion';
  import type { Entry } from '#shared/agents/entries.ts';
  import type { AgentView } from '#shared/config.ts';
  import { detach, select } from './edits.ts';
  import HookRow from './HookRow.svelte';
  import { Reorder } from './reorder.svelte.ts';

  interface Props {
    agent: AgentView;
    selected?: string;
    describedBy: string;
  }

  let { agent, selected, describedBy }: Props = $props();

  const reorder = new Reorder(() => agent);
  const rows = $derived(reorder.rows);
  // Rows slide only while one is held: after the drop the new order is simply there.
  const duration = $derived(reorder.held && !prefersReducedMotion.current ? 120 : 0);
  let list = $state<HTMLElement>();

  function focusRow(index: number) {
    list?.children[index]?.querySelector<HTMLElement>('.handle')?.focus();
  }

  async function remove(id: string, index: number) {
    detach(agent, id);
    await tick();
    focusRow(Math.min(index, rows.length - 1));
  }

  function onkeydown(event: KeyboardEvent, id: string, index: number) {
    if ((event.target as Element).closest('button')) return;
    const last = rows.length - 1;
    const neighbour = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: last }[event.key];
    if (!reorder.press(event, id)) {
      if (neighbour !== undefined) focusRow(neighbour);
      else if (event.key === 'Delete' && !reorder.held) void remove(id, index);
      else return;
    }
    event.preventDefault();
    // The drag library's own keys would save at every step, and its Escape drops.
    event.stopPropagation();
  }

  function onfinalize({ detail }: CustomEvent<DndEvent<Entry>>) {
    if (detail.info.trigger === TRIGGERS.DROPPED_OUTSIDE_OF_ANY) return reorder.cancel();
    reorder.drop(detail.items);
    select(agent, detail.info.id);
  }

  async function cancelOnLeaving({ target }: FocusEvent) {
    // A row that has just moved gets its focus back before this timer fires.
    await new Promise((resolve) => setTimeout(resolve));
    if (reorder.held?.byKeyboard && document.activeElement !== target) reorder.cancel();
  }
</script>

<ol
  bind:this={list}
  class="card"
  aria-label="Hooks of {agent.name}, in order"
  {@attach fromAction(dndzone, () => ({
    items: rows,
    flipDurationMs: 0,
    dropAnimationDisabled: true,
    autoAriaDisabled: true,
    zoneTabIndex: -1,
    zoneItemTabIndex: -1,
    dropTargetStyle: {},
  }))}
  onconsider={({ detail }) => reorder.hold(detail.info.id, detail.items)}
  {onfinalize}
>
  {#each rows as entry, index (entry.id)}
    {const isSelected = $derived(entry.id === selected)}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (the handle is the row's control) -->
    <li
      class={{ selected: isSelected, held: reorder.held?.id === entry.id }}
      animate:flip={{ duration }}
      onclick={({ target }) => (target as Element).closest('button') || focusRow(index)}
      onkeydowncapture={(event) => onkeydown(event, entry.id, index)}
    >
      <!-- Not a <button>, from which the library starts no drag. -->
      <span
        class="handle"
        role="button"
        tabindex={isSelected ? 0 : -1}
        aria-label="Reorder {entry.id}, position {index + 1} of {rows.length}"
        aria-describedby={describedBy}
        onfocus={() => select(agent, entry.id)}
        onblur={cancelOnLeaving}
      >
        <GripVertical size={14} />
      </span>
      <span class="position small muted numeric" aria-hidden="true">{index + 1}</span>
      <HookRow {agent} {entry} tabbable={isSelected} ondetach={() => remove(entry.id, index)} />
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 0;
    overflow: hidden;
    outline: none;
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 32px;
    padding: 0 var(--space-1);
    outline: none;
    background: var(--surface);
    scroll-margin: var(--space-4);
  }

  li + li {
    box-shadow: inset 0 1px var(--border);
  }

  li:hover {
    background: var(--surface-sunken);
  }

  li.selected {
    background: var(--surface-selected);
  }

  li.held,
  li:global(#dnd-action-dragged-el) {
    border-radius: var(--radius-sm);
    outline: 2px solid var(--accent) !important;
    outline-offset: -2px;
  }

  li:global(#dnd-action-dragged-el) {
    background: var(--surface-raised);
    box-shadow: var(--shadow);
  }

  .handle {
    display: grid;
    flex: 0 0 24px;
    place-items: center;
    height: 24px;
    margin-right: -6px;
    border-radius: var(--radius-sm);
    color: var(--text-muted);
  }

  .position {
    flex: 0 0 16px;
    text-align: right;
  }
</style>
