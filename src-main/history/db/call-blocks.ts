import type { Database } from './database.ts';

/** Block N of a conversation holds its calls whose sequences are from N × this on. */
export const BLOCK_SEQUENCES = 4096;

const INTEGER_COLUMNS = ['offset', 'shape', 'shown', 'whole', 'verdict'] as const;
const ROW_BYTES = 8 + 4 * INTEGER_COLUMNS.length;

/**
 * `offset` is from the block's first sequence. `shown` and `whole` are the IDs of the arguments as
 * Raw shows them and as fully as they are known, or 0. `verdict` is 0 until the call is judged.
 */
export type PackedCalls = { at: Float64Array } & Record<
  (typeof INTEGER_COLUMNS)[number],
  Uint32Array
>;

export interface CallBlock {
  id: number;
  conversation: number;
  number: number;
  revision: number;
  /** The conversation's folder. */
  project: string | null;
}

export interface JudgedBlock<Verdict> {
  revision: number;
  basis: string;
  /** The column `verdict` holds a place in this list. */
  verdicts: Verdict[];
  calls: PackedCalls;
}

/** Lays the columns of `rows` calls one after another over `buffer`. */
export function packedCalls(rows: number, buffer = new ArrayBuffer(rows * ROW_BYTES)): PackedCalls {
  const integers = (index: number) => new Uint32Array(buffer, rows * (8 + 4 * index), rows);
  return {
    at: new Float64Array(buffer, 0, rows),
    offset: integers(0),
    shape: integers(1),
    shown: integers(2),
    whole: integers(3),
    verdict: integers(4),
  };
}

/** Copies the calls from `start` up to `end` to the place `target`. */
export function copyCalls(
  from: PackedCalls,
  to: PackedCalls,
  target: number,
  start = 0,
  end = from.at.length,
): void {
  to.at.set(from.at.subarray(start, end), target);
  for (const name of INTEGER_COLUMNS) to[name].set(from[name].subarray(start, end), target);
}

export function listCallBlocks(db: Database): CallBlock[] {
  return db.json(
    `SELECT json_group_array(json_object('id', b.id, 'conversation', conversation, 'number', number,
       'revision', revision, 'project', cwd))
     FROM call_blocks b CROSS JOIN conversations c ON c.id = conversation`,
  );
}

/** A block's calls from their rows, in order and not yet judged. */
export function packCalls(db: Database, { conversation, number }: CallBlock): PackedCalls {
  const lists = db.row<string[]>(
    `SELECT json_group_array(at), json_group_array(sequence % ${BLOCK_SEQUENCES}),
       json_group_array(shape), json_group_array(coalesce(arguments, 0)),
       json_group_array(coalesce(full_arguments, arguments, 0))
     FROM calls WHERE conversation = ?1 AND sequence >= ?2 AND sequence < ?2 + ${BLOCK_SEQUENCES}`,
    conversation,
    number * BLOCK_SEQUENCES,
  );
  const values = lists.map((list): number[] => JSON.parse(list));
  const calls = packedCalls(values[0]?.length ?? 0);
  Object.values(calls).forEach((column, index) => column.set(values[index] ?? []));
  return calls;
}

/** By the block's ID. */
export function readJudgedBlocks<Verdict>(
  db: Database,
  blocks: CallBlock[],
): Map<number, JudgedBlock<Verdict>> {
  const rows = db.rows<[number, number, string, string, Uint8Array]>(
    `SELECT block, revision, basis, verdicts, data
     FROM json_each(?) wanted CROSS JOIN judged_blocks ON block = wanted.value`,
    JSON.stringify(blocks.map(({ id }) => id)),
  );
  return new Map(
    rows.map(([id, revision, basis, verdicts, data]) => {
      const calls = packedCalls(data.length / ROW_BYTES, new Uint8Array(data).buffer);
      return [id, { revision, basis, verdicts: JSON.parse(verdicts), calls }];
    }),
  );
}

/** Does nothing if the block has changed or gone meanwhile. */
export function saveJudgedBlock(db: Database, id: number, judged: JudgedBlock<unknown>): void {
  db.run(
    `INSERT OR REPLACE INTO judged_blocks
     SELECT id, revision, ?, ?, ? FROM call_blocks WHERE id = ? AND revision = ?`,
    judged.basis,
    JSON.stringify(judged.verdicts),
    new Uint8Array(judged.calls.at.buffer),
    id,
    judged.revision,
  );
}

/** Call it before the calls that are older than `before` are deleted. */
export function pruneCallBlocks(db: Database, before: number): void {
  const hasCall = (test: string) =>
    `EXISTS (SELECT 1 FROM calls c WHERE c.conversation = call_blocks.conversation AND ${test}
       AND sequence >= number * ${BLOCK_SEQUENCES} AND sequence < (number + 1) * ${BLOCK_SEQUENCES})`;
  const changed = db.rows<[number]>(
    `UPDATE call_blocks SET revision = revision + 1 WHERE ${hasCall('at < ?')} RETURNING id`,
    before,
  );
  const ids = JSON.stringify(changed.flat());
  const listed = 'IN (SELECT value FROM json_each(?))';
  db.run(`DELETE FROM judged_blocks WHERE block ${listed}`, ids);
  db.run(`DELETE FROM call_blocks WHERE id ${listed} AND NOT ${hasCall('at >= ?')}`, ids, before);
}

/** The blocks whose calls a transaction has added to or changed. */
export class ChangedCallBlocks {
  /** By conversation. */
  readonly #numbers = new Map<number, Set<number>>();

  add({ conversation, sequence }: { conversation: number; sequence: number }): void {
    const numbers = this.#numbers.get(conversation) ?? new Set();
    this.#numbers.set(conversation, numbers.add(Math.floor(sequence / BLOCK_SEQUENCES)));
  }

  save(db: Database): void {
    for (const [conversation, numbers] of this.#numbers) {
      for (const number of numbers) {
        db.run(
          `INSERT INTO call_blocks (conversation, number) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET revision = revision + 1`,
          conversation,
          number,
        );
      }
    }
    this.clear();
  }

  clear(): void {
    this.#numbers.clear();
  }
}
