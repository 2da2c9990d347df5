<!-- A list with one selected row. Rows have a fixed height, so a long list draws only those in view. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { clamp } from './clamp.ts';
  import { VirtualList } from './virtual-list.svelte.ts';

  interface Props {
    label: string;
    items: readonly Item[];
    key(item: Item): string;
    /** The key of the selected item. */
    selected?: string;
    onselect(item: Item): void;
    /** Enter or a double click. */
    onactivate?(item: Item): void;
    /** A heading is drawn wherever this changes. */
    group?(item: Item): string;
    rowHeight?: number;
    id?: string;
    /** A row's content, laid out side by side. It must hold nothing focusable. */
    row: Snippet<[Item]>;
  }

  const ownId = $props.id();
  let {
    label,
    items,
    key,
    selected,
    onselect,
    onactivate,
    group,
    rowHeight = 28,
    id = ownId,
    row,
  }: Props = $props();

  const HEADING_HEIGHT = 28;
  const DRAW_ALL_UP_TO = 40;

  const view = new VirtualList();
  let viewport = $state<HTMLElement>();

  const rows = $derived.by(() => {
    let bottom = 0;
    let lastGroup: string | undefined;
    return items.map((item, index) => {
      const name = group?.(item);
      const heading = name === lastGroup ? undefined : name;
      lastGroup = name;
      bottom += rowHeight + (heading ? HEADING_HEIGHT : 0);
      return { item, index, heading, key: key(item), top: bottom - rowHeight };
    });
  });
  const current = $derived(rows.find((entry) => entry.key === selected));
  const currentTop = $derived(current?.top);
  const hasHeading = $derived(Boolean(current?.heading));
  const drawn = $derived(
    rows.length <= DRAW_ALL_UP_TO
      ? rows
      : rows.filter((entry) => entry === current || view.shows(entry.top)),
  );

  $effect(() => {
    if (currentTop === undefined || !view.extent) return;
    const start = currentTop - (hasHeading ? HEADING_HEIGHT : 0);
    view.reveal(start, currentTop + rowHeight);
  });

  /** Exported so that a search box can drive the list while it keeps the focus. */
  export function navigate(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.key === 'Enter' && current && onactivate) {
      event.preventDefault();
      return onactivate(current.item);
    }
    const at = current?.index ?? -1;
    const page = Math.max(1, Math.floor(view.extent / rowHeight) - 1);
    const targets: Record<string, number> = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + page,
      PageUp: at - page,
      ...(event.target === viewport && { Home: 0, End: rows.length }),
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = rows[clamp(target, 0, rows.length - 1)];
    if (next && next !== current) onselect(next.item);
  }
</script>

<div
  bind:this={viewport}
  {id}
  class="scroll list"
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-activedescendant={current && `${id}-${current.index}`}
  onkeydown={navigate}
>
  <div
    role="presentation"
    style:height="{(rows.at(-1)?.top ?? 0) + rowHeight}px"
    {@attach view.attachment}
  >
    {#each drawn as entry (entry.key)}
      {#if entry.heading}
        <div class="heading" aria-hidden="true" style:top="{entry.top - HEADING_HEIGHT}px">
          {entry.heading}
        </div>
      {/if}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list holds the focus) -->
      <div
        id="{id}-{entry.index}"
        role="option"
        aria-selected={entry === current}
        aria-posinset={entry.index + 1}
        aria-setsize={rows.length}
        style:top="{entry.top}px"
        style:height="{rowHeight}px"
        onclick={() => onselect(entry.item)}
        ondblclick={() => onactivate?.(entry.item)}
      >
        {@render row(entry.item)}
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    user-select: none;
  }

  .list[aria-activedescendant] {
    outline: none;
  }

  .heading,
  [role='option'] {
    position: absolute;
    inset-inline: 0;
    padding: 0 var(--space-3);
  }

  .heading {
    padding-top: 9px;
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 600;
  }

  [role='option'] {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    overflow: hidden;
  }

  [role='option']:hover {
    background: var(--surface-hover);
  }

  [role='option'][aria-selected='true'] {
    background: var(--surface-selected);
  }

  .list:focus-visible [aria-selected='true'] {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
