import { OUTCOMES } from '#shared/hooks/receipt.ts';
import type { HookHealth, ReceiptFilter } from '#shared/receipts/timeline.ts';
import type { Columns } from './columns.ts';
import { COUNTED_MS, summarizeDurations } from './durations.ts';
import { findFailing, RECENT_RUNS, type Run } from './failing.ts';
import type { Selection } from './select.ts';

const TREND_SLICES = 24;
const SERIES_LENGTH = OUTCOMES.length * TREND_SLICES;

const sum = (counts: number[]) => counts.reduce((a, b) => a + b);

/** Keeps the newest runs, newest first. Returns the time that a run must be newer than to be kept. */
function keepRecent(runs: Run[], run: Run): number {
  runs.splice(runs.findLastIndex(({ at }) => at >= run.at) + 1, 0, run);
  if (runs.length > RECENT_RUNS) runs.pop();
  return runs[RECENT_RUNS - 1]?.at ?? -Infinity;
}

/** Counts into flat arrays, with a range for each hook: an object for each is three times slower. */
function tally(columns: Columns, { positions, earliest, latest }: Selection, ids: string[]) {
  const indexes = new Map(ids.map((id, index) => [id, index]));
  const hookOf = new Uint32Array(columns.shapeSlots);
  const seriesOf = new Uint32Array(columns.shapeSlots);
  const isFailure = new Uint8Array(columns.shapeSlots);
  for (const { id, hook, outcome, code } of columns.shapes) {
    hookOf[id] = indexes.get(hook)!;
    seriesOf[id] = hookOf[id]! * SERIES_LENGTH + OUTCOMES.indexOf(outcome) * TREND_SLICES;
    // An interrupt is the user's doing, not the hook's.
    isFailure[id] = Number(outcome === 'error' && code !== 'aborted');
  }

  const series = new Uint32Array(ids.length * SERIES_LENGTH);
  const short = new Uint32Array(ids.length * COUNTED_MS);
  const long = ids.map((): number[] => []);
  const recent = ids.map((): Run[] => []);
  const oldestKept = new Float64Array(ids.length).fill(-Infinity);
  const { at, shape: shapes, duration_ms: durations } = columns.data;
  const scale = TREND_SLICES / (latest - earliest + 1);
  // Backwards, because later receipts are mostly newer, so that few are ever kept as recent.
  for (let index = positions.length - 1; index >= 0; index--) {
    const row = positions[index]!;
    const time = at[row]!;
    const shape = shapes[row]!;
    const hook = hookOf[shape]!;
    const duration = durations[row]!;
    series[seriesOf[shape]! + Math.min(TREND_SLICES - 1, ((time - earliest) * scale) | 0)]!++;
    if (duration < COUNTED_MS) short[hook * COUNTED_MS + duration]!++;
    else long[hook]!.push(duration);
    if (time > oldestKept[hook]!) {
      oldestKept[hook] = keepRecent(recent[hook]!, { at: time, failed: isFailure[shape] === 1 });
    }
  }
  return { series, short, long, recent };
}

/** Each hook's figures, the one that cost the most time first. */
export function health(
  columns: Columns,
  selection: Selection,
  filter: ReceiptFilter,
): HookHealth[] {
  const ids = [...new Set(columns.shapes.map(({ hook }) => hook))];
  const { series, short, long, recent } = tally(columns, selection, ids);
  // These filters can hide a hook's good runs, which would make any hook look broken.
  const judged = filter.outcome === undefined && filter.text === undefined;

  function summarize(id: string, hook: number): HookHealth[] {
    const newest = recent[hook]![0];
    if (!newest) return [];
    const [continued = [], denied = [], errors = []] = OUTCOMES.map((_, outcome) => {
      const start = hook * SERIES_LENGTH + outcome * TREND_SLICES;
      return [...series.subarray(start, start + TREND_SLICES)];
    });
    const runs = continued.map((count, slice) => count + denied[slice]! + errors[slice]!);
    const summary = {
      id,
      count: sum(runs),
      denied: sum(denied),
      errors: sum(errors),
      ...summarizeDurations(sum(runs), short.subarray(hook * COUNTED_MS), long[hook]!),
      lastAt: newest.at,
      trend: { runs, errors },
    };
    return [{ ...summary, failing: judged ? findFailing(recent[hook]!, summary) : undefined }];
  }

  return ids.flatMap(summarize).sort((a, b) => b.totalMs - a.totalMs || a.id.localeCompare(b.id));
}
