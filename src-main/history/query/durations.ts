/** Durations under this are counted by the millisecond; the few longer ones are kept and sorted. */
export const COUNTED_MS = 4096;

/** The total and percentiles of `count` runs: `short[n]` of them took n ms, and the rest are `long`. */
export function summarizeDurations(count: number, short: Uint32Array, long: number[]) {
  const sorted = Uint32Array.from(long).sort();

  /** Exact, by nearest rank: the least duration that `percent` of the runs did not exceed. */
  function percentile(percent: number): number {
    let rank = Math.ceil((count * percent) / 100);
    for (let duration = 0; duration < COUNTED_MS; duration++) {
      rank -= short[duration]!;
      if (rank <= 0) return duration;
    }
    return sorted[rank - 1]!;
  }

  let totalMs = long.reduce((sum, duration) => sum + duration, 0);
  for (let duration = 0; duration < COUNTED_MS; duration++) totalMs += duration * short[duration]!;
  return { p50Ms: percentile(50), p95Ms: percentile(95), totalMs };
}
