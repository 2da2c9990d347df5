<!-- The histogram's bars. It brings the chart library, so import it lazily. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import uPlot from 'uplot';
  import 'uplot/dist/uPlot.min.css';
  import type { Histogram } from '#shared/receipts/timeline.ts';
  import type { Period } from '../address.ts';
  import { chartData, chartOptions } from './chart-options.ts';
  import { periodOf } from './period.ts';

  interface Props {
    histogram: Histogram;
    onbrush(period: Period): void;
    onhover(bar: number | undefined): void;
  }

  let { histogram, onbrush, onhover }: Props = $props();

  const dark = new MediaQuery('prefers-color-scheme: dark');
  let width = $state(0);
  let height = $state(0);

  function draw(element: HTMLElement) {
    // A canvas keeps the colours that it was drawn with.
    void dark.current;
    const options = chartOptions(element, {
      histogram: () => histogram,
      brush: (first, last) => onbrush(periodOf(histogram, first, last)),
      hover: (bar) => onhover(bar),
    });
    const plot = new uPlot(options, undefined, element);
    $effect(() => plot.setSize({ width, height }));
    $effect(() => plot.setData(chartData(histogram)));
    return () => {
      plot.destroy();
      onhover(undefined);
    };
  }
</script>

<div
  bind:clientWidth={width}
  bind:clientHeight={height}
  role="img"
  aria-label="Receipts over time, by outcome"
  {@attach draw}
></div>

<style>
  div {
    height: 100%;
    overflow: hidden;
    cursor: crosshair;
  }

  div :global(.u-select) {
    border-inline: 1px solid var(--accent);
    background: color-mix(in srgb, var(--accent) 16%, transparent);
  }

  div :global(.u-hz .u-cursor-x) {
    border-right: 1px solid var(--text-muted);
  }
</style>
