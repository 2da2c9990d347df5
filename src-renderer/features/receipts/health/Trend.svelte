<script lang="ts">
  import type { HookHealth } from '#shared/receipts/timeline.ts';
  import { OUTCOME_FILLS } from '../outcomes.ts';

  let { trend }: { trend: HookHealth['trend'] } = $props();

  const HEIGHT = 20;
  const LEAST_HEIGHT = 1.5;

  const most = $derived(Math.max(...trend.runs));

  function bars(counts: number[]): string {
    const bar = (count: number, slice: number) =>
      `M${slice} ${HEIGHT}h0.8v-${Math.max(LEAST_HEIGHT, (count / most) * HEIGHT)}h-0.8z`;
    return counts.map((count, slice) => (count > 0 ? bar(count, slice) : '')).join('');
  }
</script>

<svg
  viewBox="0 0 {trend.runs.length} {HEIGHT}"
  height={HEIGHT}
  preserveAspectRatio="none"
  role="img"
  aria-label="Runs and errors over the period"
>
  <path d={bars(trend.runs)} style:fill={OUTCOME_FILLS.continued} />
  <path d={bars(trend.errors)} style:fill={OUTCOME_FILLS.error} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    min-width: 72px;
  }
</style>
