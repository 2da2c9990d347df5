import type { HookHealth, ReceiptFilter } from '#shared/receipts/timeline.ts';
import type { Columns, Shape } from './columns.ts';
import { findFailing, RECENT_RUNS, type Run } from './failing.ts';
import type { Selection } from './select.ts';
import { Tally, TREND_SLICES } from './tally.ts';

/** Keeps the newest runs of those offered, newest first. */
class RecentRuns {
  readonly runs: Run[] = [];
  /** A run no newer than this is not worth offering. */
  threshold = -Infinity;

  offer(at: number, failed: boolean): void {
    const place = this.runs.findLastIndex((run) => run.at >= at) + 1;
    this.runs.splice(place, 0, { at, failed });
    if (this.runs.length > RECENT_RUNS) this.runs.pop();
    if (this.runs.length === RECENT_RUNS) this.threshold = this.runs.at(-1)?.at ?? 0;
  }
}

interface Hook {
  tally: Tally;
  recent: RecentRuns;
}

/** Each hook's figures, the one that cost the most time first. */
export function health(
  columns: Columns,
  selection: Selection,
  filter: ReceiptFilter,
): HookHealth[] {
  const hooks = new Map<string, Hook>();
  const byShape = new Array<Hook & { shape: Shape }>(columns.shapeSlots);
  for (const shape of columns.shapes) {
    const hook = hooks.get(shape.hook) ?? {
      tally: new Tally(shape.hook),
      recent: new RecentRuns(),
    };
    hooks.set(shape.hook, hook);
    byShape[shape.id] = { tally: hook.tally, recent: hook.recent, shape };
  }

  const { positions, earliest, latest } = selection;
  const { at, shape: shapes, duration_ms: durations } = columns.data;
  const scale = TREND_SLICES / (latest - earliest + 1);
  // Backwards, because later receipts are mostly newer, so that few need to be offered.
  for (let index = positions.length - 1; index >= 0; index--) {
    const row = positions[index]!;
    const time = at[row]!;
    const { tally, recent, shape } = byShape[shapes[row]!]!;
    tally.add(shape.outcome, durations[row]!, time, Math.floor((time - earliest) * scale));
    // An interrupt is the user's doing, not the hook's.
    if (time > recent.threshold)
      recent.offer(time, shape.outcome === 'error' && shape.code !== 'aborted');
  }

  // These filters can hide a hook's good runs, which would make any hook look broken.
  const judged = filter.outcome === undefined && filter.text === undefined;
  return [...hooks.values()]
    .filter(({ tally }) => tally.count > 0)
    .map(({ tally, recent }) => {
      const summary = tally.summary();
      return { ...summary, failing: judged ? findFailing(recent.runs, summary) : undefined };
    })
    .sort((a, b) => b.totalMs - a.totalMs || a.id.localeCompare(b.id));
}
