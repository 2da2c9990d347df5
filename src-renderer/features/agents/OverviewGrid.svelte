<!-- Hooks down, agents across. Only the cells in view are drawn. -->
<script lang="ts" module>
  interface Cell {
    id: string;
    places: number[];
  }

  export interface Column {
    agent: string;
    /** By the hook's main ID. A paused hook has no place. */
    cells: Map<string, Cell>;
  }
</script>

<script lang="ts">
  import { links, router, workspace } from '#renderer/state/index.ts';
  import { clamp, Status, VirtualList, type Tone } from '#renderer/ui/index.ts';
  import { idleOf, NEVER_FIRES, problemOf } from './health.ts';

  let { hooks, columns }: { hooks: string[]; columns: Column[] } = $props();

  const HEAD_WIDTH = 240;
  const CELL_WIDTH = 112;
  const CELL_HEIGHT = 28;

  const id = $props.id();
  const down = new VirtualList('top');
  const across = new VirtualList('left');
  const topOf = (row: number) => (row + 1) * CELL_HEIGHT;
  const leftOf = (column: number) => HEAD_WIDTH + column * CELL_WIDTH;

  let wanted = $state.raw({ row: 0, column: 0 });
  /** The cell that the keyboard is on. It is always drawn, since a screen reader is reading it. */
  const cursor = $derived({
    row: clamp(wanted.row, 0, hooks.length - 1),
    column: clamp(wanted.column, 0, columns.length - 1),
  });
  const drawnRows = $derived(
    [...hooks.keys()].filter((row) => row === cursor.row || down.shows(topOf(row))),
  );
  const drawnColumns = $derived(
    [...columns.keys()].filter(
      (column) => column === cursor.column || across.shows(leftOf(column)),
    ),
  );

  /** A hook's places, and what keeps it from acting there as it should. */
  function markOf({ id, places }: Cell, agent: string): { tone: Tone; text: string } {
    if (!places.length) return { tone: 'neutral', text: 'paused' };
    const numbers = places.join(', ');
    const problem = problemOf(id, agent);
    if (idleOf(agent) && !problem?.stopsAgent)
      return { tone: 'neutral', text: `${numbers} · not run` };
    if (problem?.tone === 'danger' || problem === NEVER_FIRES)
      return { tone: problem.tone, text: `${numbers} · ${problem.label.toLowerCase()}` };
    return { tone: 'info', text: numbers };
  }

  function moveTo(row: number, column: number) {
    wanted = { row, column };
    // The headers stay in place, and must not cover the cell.
    down.reveal(topOf(cursor.row) - CELL_HEIGHT, topOf(cursor.row + 1));
    across.reveal(leftOf(cursor.column) - HEAD_WIDTH, leftOf(cursor.column + 1));
  }

  function open(row: number, column: number) {
    const hook = hooks[row];
    const { agent, cells } = columns[column] ?? {};
    if (hook === undefined || agent === undefined) return;
    moveTo(row, column);
    const cell = cells?.get(hook);
    if (cell) router.go(links.agent(agent, cell.id));
    else router.update('agents', { agent, attach: hook });
  }

  function onkeydown(event: KeyboardEvent) {
    const { row, column } = cursor;
    const page = Math.floor(down.extent / CELL_HEIGHT) - 1;
    const targets: Record<string, [number, number]> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
      Home: [row, 0],
      End: [row, columns.length - 1],
    };
    const target = targets[event.key];
    if (target) moveTo(...target);
    else if (event.key === 'Enter' || event.key === ' ') open(row, column);
    else return;
    event.preventDefault();
  }
</script>

<div
  class="scroll grid"
  role="grid"
  tabindex="0"
  aria-label="Hooks by agent"
  aria-rowcount={hooks.length + 1}
  aria-colcount={columns.length + 1}
  aria-activedescendant="{id}-{cursor.row}-{cursor.column}"
  style:--width="{leftOf(columns.length)}px"
  style:--head-width="{HEAD_WIDTH}px"
  style:--cell-width="{CELL_WIDTH}px"
  style:--cell-height="{CELL_HEIGHT}px"
  {onkeydown}
>
  <div
    role="rowgroup"
    style:height="{topOf(hooks.length)}px"
    {@attach down.attachment}
    {@attach across.attachment}
  >
    <div role="row" class="header small" aria-rowindex={1}>
      <div role="columnheader" class="head" aria-colindex={1}>Hook</div>
      {#each drawnColumns as column (column)}
        {const agent = $derived(columns[column]?.agent ?? '')}
        {const idle = $derived(idleOf(agent))}
        <div
          role="columnheader"
          class="cell truncate"
          aria-colindex={column + 2}
          data-tooltip={agent}
          style:left="{leftOf(column)}px"
        >
          {#if idle}<span class="flag">
              <Status tone={idle.tone} label={idle.label} compact />
            </span>{/if}
          {agent}
        </div>
      {/each}
    </div>
    {#each drawnRows as row (row)}
      {const hook = $derived(hooks[row] ?? '')}
      <div role="row" aria-rowindex={row + 2} style:top="{topOf(row)}px">
        <div role="rowheader" class="head cluster" aria-colindex={1}>
          {#if workspace.hook(hook)}
            <a class="mono truncate" tabindex="-1" href={links.hook(hook)}>{hook}</a>
          {:else}
            <span class="mono grow truncate">{hook}</span><Status tone="danger" label="Missing" />
          {/if}
        </div>
        {#each drawnColumns as column (column)}
          {const cell = $derived(columns[column]?.cells.get(hook))}
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the grid holds the focus) -->
          <div
            role="gridcell"
            id="{id}-{row}-{column}"
            class={[
              'cell',
              { current: row === cursor.row && column === cursor.column, empty: !cell },
            ]}
            aria-colindex={column + 2}
            aria-label={cell ? undefined : 'Not attached'}
            style:left="{leftOf(column)}px"
            onclick={() => open(row, column)}
          >
            {#if cell}
              {const mark = $derived(markOf(cell, columns[column]?.agent ?? ''))}
              <span class="mark" data-tone={mark.tone}>{mark.text}</span>
            {/if}
          </div>
        {/each}
      </div>
    {/each}
  </div>
</div>

<style>
  .grid {
    outline: none;
    line-height: calc(var(--cell-height) - 1px);
    user-select: none;
  }

  [role='row'] {
    position: absolute;
    width: var(--width);
    min-width: 100%;
    height: var(--cell-height);
    border-bottom: var(--hairline);
    background: var(--surface);
  }

  [role='row']:hover,
  [role='row'].header {
    background: var(--surface-sunken);
  }

  [role='row'].header {
    position: sticky;
    top: 0;
    z-index: 2;
    color: var(--text-muted);
    font-weight: 500;
  }

  .head {
    position: sticky;
    left: 0;
    z-index: 1;
    width: var(--head-width);
    height: 100%;
    padding: 0 var(--space-2) 0 var(--space-4);
    border-right: var(--hairline);
    background: inherit;
  }

  .head a {
    color: inherit;
  }

  .cell {
    position: absolute;
    top: 0;
    width: var(--cell-width);
    height: 100%;
    padding: 0 var(--space-1);
    border-right: var(--hairline);
    text-align: center;
  }

  .grid:focus-visible .current {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .empty:hover::after,
  .grid:focus-visible .empty.current::after {
    color: var(--text-muted);
    font-size: var(--text-xs);
    content: 'Attach…';
  }

  .flag {
    display: inline-flex;
    vertical-align: -2px;
  }

  .mark {
    padding: 2px 7px;
    border-radius: var(--radius-sm);
    background: var(--tone-tint);
    color: var(--tone);
    font-size: var(--text-xs);
    font-weight: 600;
    white-space: nowrap;
  }
</style>
