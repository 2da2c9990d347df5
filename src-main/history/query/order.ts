import type { Selection } from './select.ts';

/** Enough slices of time that one holds few receipts, and few enough to stay in the CPU's cache. */
const SLICES = 4096;
const SORT_OUTRIGHT = 2048;

function sliceOf(time: number, latest: number, scale: number): number {
  return Math.floor((latest - time) * scale);
}

function countSlices(
  { positions, latest }: Selection,
  at: Float64Array,
  scale: number,
): Uint32Array {
  const counts = new Uint32Array(SLICES);
  for (let index = 0; index < positions.length; index++) {
    counts[sliceOf(at[positions[index]!]!, latest, scale)]!++;
  }
  return counts;
}

/** The part of a selection that lies in the slices `first` to `last`, which hold `size` receipts. */
function narrow(
  all: Selection,
  at: Float64Array,
  scale: number,
  [first, last, size]: [number, number, number],
): Selection {
  const positions = new Uint32Array(size);
  let count = 0;
  let earliest = Infinity;
  let latest = -Infinity;
  for (let index = 0; index < all.positions.length; index++) {
    const row = all.positions[index]!;
    const time = at[row]!;
    const slice = sliceOf(time, all.latest, scale);
    if (slice < first || slice > last) continue;
    positions[count++] = row;
    if (time < earliest) earliest = time;
    if (time > latest) latest = time;
  }
  return { positions, earliest, latest };
}

/**
 * The positions from `offset` on, newest first. Sorting a million receipts for each filter would be
 * slow, so this counts them by slice of time and sorts only the slices that the page touches.
 */
export function newestFirst(
  selection: Selection,
  at: Float64Array,
  offset: number,
  limit: number,
): Uint32Array {
  const { positions, earliest, latest } = selection;
  const end = Math.min(offset + limit, positions.length);
  if (offset >= end) return new Uint32Array();
  if (earliest === latest)
    return positions.slice(positions.length - end, positions.length - offset).reverse();

  if (positions.length > SORT_OUTRIGHT + end - offset) {
    const scale = (SLICES - 1) / (latest - earliest);
    const counts = countSlices(selection, at, scale);
    let first = 0;
    let before = 0;
    while (before + counts[first]! <= offset) {
      before += counts[first]!;
      first++;
    }
    let last = first;
    let size = counts[first]!;
    while (before + size < end) {
      last++;
      size += counts[last]!;
    }
    if (size < positions.length) {
      const part = narrow(selection, at, scale, [first, last, size]);
      return newestFirst(part, at, offset - before, limit);
    }
  }
  return positions.toSorted((a, b) => at[b]! - at[a]! || b - a).subarray(offset, end);
}

/** How many receipts come before `position`, newest first; undefined if it is not selected. */
export function rankOf(
  { positions }: Selection,
  at: Float64Array,
  position: number,
): number | undefined {
  if (!positions.includes(position)) return undefined;
  const time = at[position]!;
  let rank = 0;
  for (let index = 0; index < positions.length; index++) {
    const row = positions[index]!;
    if (at[row]! > time || (at[row] === time && row > position)) rank++;
  }
  return rank;
}
