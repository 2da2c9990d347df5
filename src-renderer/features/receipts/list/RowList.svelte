<script lang="ts" generics="Row extends { key: number }">
  import { untrack, type Snippet } from 'svelte';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { Button, clamp, formatCount } from '#renderer/ui/index.ts';
  import { takeLostFocus } from '../keep-focus.ts';
  import { ROW_HEIGHT, type Rows } from './rows.svelte.ts';
  import { scrollbar, travelOf } from './scrollbar.svelte.ts';

  interface Props {
    rows: Rows<Row>;
    label: string;
    /** What one row is. */
    noun: string;
    /** A row's cells or, without a row, their headings. */
    cells: Snippet<[Row | undefined]>;
    /** For Enter or a double click on the selected row. */
    onopen?(): void;
  }

  let { rows, label, noun, cells, onopen }: Props = $props();

  const { source } = $derived(rows);
  const id = $props.id();
  const opensOnSelection = untrack(() => source.selected !== undefined);
  /** Where the keyboard has gone, until that row has been fetched. */
  let heading = $state<number>();

  const selectedIndex = $derived(rows.indexOf(source.selected));
  const indexes = $derived(
    Array.from({ length: Math.min(rows.count, rows.total - rows.first) }, (_, n) => rows.first + n),
  );
  const active = $derived(indexes.find((index) => index === selectedIndex));

  $effect(() => {
    const row = heading === undefined ? undefined : rows.at(heading);
    if (!row) return;
    heading = undefined;
    source.select(row.key);
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === 'Escape') return source.select(undefined);
    if (event.key === 'Enter' && source.selected) return onopen?.();
    const from = heading ?? selectedIndex;
    const page = Math.max(1, rows.count - 3);
    const by = (step: number) => (from === undefined ? rows.first : from + step);
    const targets: Record<string, number> = {
      ArrowDown: by(1),
      ArrowUp: by(-1),
      PageDown: by(page),
      PageUp: by(-page),
      Home: 0,
      End: rows.total,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    heading = clamp(target, 0, rows.total - 1);
    rows.reveal(heading);
  }
</script>

<div class="table pane">
  <div class="row head" aria-hidden="true">{@render cells(undefined)}</div>
  <div
    bind:clientHeight={rows.height}
    class="scroll list"
    role="listbox"
    tabindex="0"
    aria-label={label}
    aria-activedescendant={active === undefined ? undefined : `${id}-${active}`}
    {onkeydown}
    {@attach scrollbar(rows)}
    {@attach opensOnSelection && takeLostFocus}
  >
    <div role="presentation" style:height="{travelOf(rows) + rows.height}px">
      <div class="view" role="presentation" style:height="{rows.height}px">
        <div role="presentation" style:translate="0 {-(rows.top % ROW_HEIGHT)}px">
          <!-- Keyed by place in the view, so that a jump rewrites rows and builds none. -->
          {#each indexes as index (index % rows.count)}
            {const row = $derived(rows.at(index))}
            <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list holds the focus) -->
            <div
              id="{id}-{index}"
              class={['row', { waiting: !row }]}
              role="option"
              aria-label={row ? undefined : 'Loading'}
              aria-selected={index === selectedIndex}
              aria-posinset={index + 1}
              aria-setsize={rows.total}
              style:height="{ROW_HEIGHT}px"
              onclick={() => row && source.select(row.key)}
              ondblclick={() => row && onopen?.()}
            >
              {#if row}{@render cells(row)}{/if}
            </div>
          {/each}
        </div>
      </div>
    </div>
  </div>
  {#if rows.arrived > 0}
    <span class="arrived">
      <Button variant="primary" size="sm" icon={ArrowUp} onclick={() => rows.scrollTo(0)}>
        {formatCount(rows.arrived, `new ${noun}`)}
      </Button>
    </span>
  {/if}
</div>

<style>
  .table {
    position: relative;
    container: receipts / inline-size;
  }

  .list,
  .head {
    overflow: hidden auto;
    overflow-anchor: none;
    scrollbar-gutter: stable;
    user-select: none;
  }

  .list[aria-activedescendant] {
    outline: none;
  }

  .view {
    position: sticky;
    top: 0;
    overflow: clip;
    contain: strict;
  }

  .row {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: 0 var(--space-3);
    white-space: nowrap;
  }

  .head {
    flex: none;
    height: 24px;
    border-block: var(--hairline);
    background: var(--surface-sunken);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
  }

  .waiting::before {
    flex: 1;
    height: 8px;
    border-radius: var(--radius-sm);
    background: var(--surface-hover);
    content: '';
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

  .arrived {
    position: absolute;
    top: var(--space-6);
    left: 50%;
    translate: -50%;
  }
</style>
