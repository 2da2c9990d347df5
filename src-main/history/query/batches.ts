import type { Database } from '../db/database.ts';

const RECEIPTS_AT_ONCE = 500;
const BATCH_BYTES = 2_000_000;

/** SQLite knows a text's length without reading it. */
const bytesOf = (id: string) =>
  `coalesce((SELECT octet_length(text) FROM texts WHERE id = ${id}), 0)`;

const SIZES = `
  SELECT json_group_array(${['r.message', 'r.reason', 'r.subject'].map(bytesOf).join(' + ')}
    + ${bytesOf('nullif(c.full_arguments, r.subject)')})
  FROM json_each(?) wanted
  LEFT JOIN receipts r ON r.id = wanted.value
  LEFT JOIN calls c ON c.conversation = r.conversation AND c.sequence = r.call`;

/** Splits receipts' keys, in order, so that each part has little text or is a single receipt. */
export function* inBatches(
  db: Database,
  keys: number[],
): Generator<{ keys: number[]; bytes: number }> {
  for (let start = 0; start < keys.length; start += RECEIPTS_AT_ONCE) {
    const some = keys.slice(start, start + RECEIPTS_AT_ONCE);
    const sizes = db.json<number[]>(SIZES, JSON.stringify(some));
    let batch = { keys: [] as number[], bytes: 0 };
    for (const [index, key] of some.entries()) {
      batch.keys.push(key);
      batch.bytes += sizes[index] ?? 0;
      if (batch.bytes < BATCH_BYTES) continue;
      yield batch;
      batch = { keys: [], bytes: 0 };
    }
    if (batch.keys.length > 0) yield batch;
  }
}
