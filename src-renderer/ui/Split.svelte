<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { untrack, type Snippet } from 'svelte';
  import { usePaneMemory } from './pane-memory.ts';

  interface Props {
    /** The size is remembered under this name. */
    name: string;
    direction?: 'horizontal' | 'vertical';
    /** The first pane's share, and the least that each may have, in percent. */
    size?: number;
    min?: number;
    minSecond?: number;
    /** The least for the first pane in pixels, where a share of a small window is too little. */
    minPixels?: number;
    first: Snippet;
    /** Without it, the first pane takes all the room. */
    second?: Snippet;
  }

  let {
    name,
    direction = 'horizontal',
    size = 28,
    min = 16,
    minSecond = 25,
    minPixels = 0,
    first,
    second,
  }: Props = $props();

  const memory = usePaneMemory();
  let share = $state(untrack(() => memory.recall(name)?.[0] ?? size));

  function remember(sizes: number[]) {
    const [resized = share] = sizes;
    if (sizes.length < 2 || Math.abs(resized - share) < 0.01) return;
    share = resized;
    memory.remember(name, sizes);
  }
</script>

<PaneGroup {direction} class="split" keyboardResizeBy={2} onLayoutChange={remember}>
  <Pane
    order={1}
    defaultSize={second ? untrack(() => share) : 100}
    minSize={min}
    style="min-width: {minPixels}px"
  >
    <div class="pane">{@render first()}</div>
  </Pane>
  {#if second}
    <PaneResizer class="split-handle" aria-label="Resize panes" />
    <Pane order={2} minSize={minSecond}><div class="pane">{@render second()}</div></Pane>
  {/if}
</PaneGroup>

<style>
  :global {
    .split {
      flex: 1;
      min-height: 0;
    }

    .split-handle {
      position: relative;
      z-index: 2;
      flex: 0 0 1px;
      outline: none;
      background: var(--border);
    }

    /* A hairline is too thin to grab. */
    .split-handle::after {
      position: absolute;
      inset: -3px;
      content: '';
    }

    .split-handle:is(:hover, :focus-visible, [data-active='pointer']) {
      background: var(--accent);
      box-shadow: 0 0 0 1px var(--accent);
    }
  }
</style>
