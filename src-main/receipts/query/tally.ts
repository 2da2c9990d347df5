import type { Outcome } from '#shared/hooks/receipt.ts';
import type { HookHealth } from '#shared/receipts/timeline.ts';

export const TREND_SLICES = 24;
/** Durations under this are counted by the millisecond; the few longer ones are kept and sorted. */
const COUNTED_MS = 4096;

/** One hook's figures, gathered a receipt at a time. */
export class Tally {
  count = 0;
  denied = 0;
  errors = 0;
  totalMs = 0;
  lastAt = -Infinity;
  readonly runsBySlice = new Uint32Array(TREND_SLICES);
  readonly errorsBySlice = new Uint32Array(TREND_SLICES);
  readonly short = new Uint32Array(COUNTED_MS);
  readonly long: number[] = [];

  constructor(readonly id: string) {}

  add(outcome: Outcome, durationMs: number, at: number, slice: number): void {
    this.count++;
    this.totalMs += durationMs;
    this.runsBySlice[slice]!++;
    if (at > this.lastAt) this.lastAt = at;
    if (durationMs < COUNTED_MS) this.short[durationMs]!++;
    else this.long.push(durationMs);
    if (outcome === 'denied') this.denied++;
    else if (outcome === 'error') {
      this.errors++;
      this.errorsBySlice[slice]!++;
    }
  }

  summary(): HookHealth {
    const { id, count, denied, errors, totalMs, lastAt } = this;
    const long = Uint32Array.from(this.long).sort();
    const trend = { runs: [...this.runsBySlice], errors: [...this.errorsBySlice] };
    const [p50Ms, p95Ms] = [this.#percentile(50, long), this.#percentile(95, long)];
    return { id, count, denied, errors, p50Ms, p95Ms, totalMs, lastAt, trend };
  }

  /** Exact, by nearest rank: the least duration that `percent` of the runs did not exceed. */
  #percentile(percent: number, long: Uint32Array): number {
    let rank = Math.ceil((this.count * percent) / 100);
    for (let duration = 0; duration < COUNTED_MS; duration++) {
      rank -= this.short[duration]!;
      if (rank <= 0) return duration;
    }
    return long[rank - 1]!;
  }
}
