import {
  BLOCK_SEQUENCES,
  copyCalls,
  listCallBlocks,
  packCalls,
  packedCalls,
  readJudgedBlocks,
  type CallBlock,
  type JudgedBlock,
  type PackedCalls,
} from '#main/history/db/call-blocks.ts';
import type { Database } from '#main/history/db/database.ts';
import { pruneCount } from '#main/history/db/writer.ts';
import {
  readArguments,
  readCallKinds,
  readShortArguments,
  type CallKind,
} from '#main/history/query/calls.ts';
import { sha256 } from '#main/platform/files/revision.ts';
import { ENGINE_VERSION } from '#shared/guard/engine.ts';
import { BUILT_IN_RULES, type RecordedCall, type UserFolders, type Verdict } from './verdict.ts';

/** In the column `verdict`: the call has not been judged yet. */
export const PENDING = 0;
/** Short arguments have a limit, so this bounds the bytes of one read. */
const SHORT_AT_ONCE = 250;

/** One revision of a block, and where its calls are in the table. */
export interface Block extends CallBlock {
  start: number;
  end: number;
  /** Whether the database has all its verdicts. */
  saved: boolean;
}

/** Gives the calls that have not changed the verdicts that they had. */
function keepVerdicts(from: PackedCalls, to: PackedCalls): void {
  const rows = new Map(Array.from(from.offset, (offset, row) => [offset, row]));
  to.offset.forEach((offset, row) => {
    const old = rows.get(offset);
    if (old === undefined) return;
    if (from.whole[old] === to.whole[row] && from.shape[old] === to.shape[row])
      to.verdict[row] = from.verdict[old]!;
  });
}

/** Every recorded call's numbers and verdict, in memory. A position is an index into the columns. */
export class CallTable {
  calls = packedCalls(0);
  /** For each position, the index of its block. */
  blockAt = new Uint32Array();
  blocks: Block[] = [];
  /** By shape. */
  kinds: CallKind[] = [];
  /** By the number in the column `verdict`. The first only holds the place of `PENDING`. */
  readonly verdicts: Verdict[] = [[]];
  /** Changes whenever the columns do, verdicts included. */
  revision = 0;
  prunes?: number;
  readonly #verdictNumbers = new Map<string, number>();
  readonly #engine: string;
  #byId = new Map<number, Block>();
  #dataVersion?: number;

  constructor(
    readonly db: Database,
    readonly user: UserFolders,
  ) {
    const rules = BUILT_IN_RULES.map(({ id }) => id);
    this.#engine = sha256(JSON.stringify([ENGINE_VERSION, rules, user])).slice(0, 16);
  }

  get length(): number {
    return this.blockAt.length;
  }

  /** Runs `work` on the calls as they are now. Positions hold only until it returns. */
  read<Result>(work: () => Result): Result {
    return this.db.read(() => {
      const dataVersion = this.db.revision();
      if (dataVersion !== this.#dataVersion) this.#refresh();
      this.#dataVersion = dataVersion;
      return work();
    });
  }

  blockOf(position: number): Block {
    return this.blocks[this.blockAt[position]!]!;
  }

  kindAt(position: number): CallKind {
    return this.kinds[this.calls.shape[position]!]!;
  }

  keyAt(position: number): number {
    return this.blockOf(position).id * BLOCK_SEQUENCES + this.calls.offset[position]!;
  }

  positionOf(key: number): number | undefined {
    const block = this.#byId.get(Math.floor(key / BLOCK_SEQUENCES));
    if (!block) return undefined;
    const row = this.calls.offset.subarray(block.start, block.end).indexOf(key % BLOCK_SEQUENCES);
    return row < 0 ? undefined : block.start + row;
  }

  setVerdict(position: number, verdict: Verdict): void {
    this.calls.verdict[position] = this.#numberOf(verdict);
    this.revision++;
  }

  /** The calls at these positions, with their arguments. Long ones are read one at a time. */
  *recorded(positions: number[]): Generator<[position: number, call: RecordedCall]> {
    for (let start = 0; start < positions.length; start += SHORT_AT_ONCE) {
      const some = positions.slice(start, start + SHORT_AT_ONCE);
      const ids = some.map((position) => this.calls.whole[position]!);
      const short: unknown[] = JSON.parse(readShortArguments(this.db, ids));
      for (const [index, position] of some.entries()) {
        const given = short[index] ?? JSON.parse(readArguments(this.db, ids[index]!));
        const { identity } = this.kindAt(position);
        yield [position, { identity, arguments: given, project: this.blockOf(position).project }];
      }
    }
  }

  /** A block as the database keeps it, with a list of verdicts of its own. */
  judgedBlock(block: Block): JudgedBlock<Verdict> {
    const calls = this.#callsOf(block);
    const numbers = [...new Set(calls.verdict)];
    calls.verdict.set(calls.verdict.map((number) => numbers.indexOf(number)));
    const verdicts = numbers.map((number) => this.verdicts[number]!);
    return { revision: block.revision, basis: this.#basisOf(block), verdicts, calls };
  }

  #basisOf({ project }: CallBlock): string {
    return `${this.#engine} ${project ?? ''}`;
  }

  #callsOf({ start, end }: Block): PackedCalls {
    const calls = packedCalls(end - start);
    copyCalls(this.calls, calls, 0, start, end);
    return calls;
  }

  #numberOf(verdict: Verdict): number {
    const name = String(verdict);
    let number = this.#verdictNumbers.get(name);
    if (number === undefined) {
      number = this.verdicts.push(verdict) - 1;
      this.#verdictNumbers.set(name, number);
    }
    return number;
  }

  #load(block: CallBlock, stored?: JudgedBlock<Verdict>): { calls: PackedCalls; saved: boolean } {
    const isUsable = stored?.basis === this.#basisOf(block);
    if (isUsable) {
      const numbers = stored.verdicts.map((verdict) => this.#numberOf(verdict));
      const { verdict } = stored.calls;
      for (let row = 0; row < verdict.length; row++) verdict[row] = numbers[verdict[row]!]!;
      if (stored.revision === block.revision) return { calls: stored.calls, saved: true };
    }
    const calls = packCalls(this.db, block);
    if (isUsable) keepVerdicts(stored.calls, calls);
    return { calls, saved: false };
  }

  #refresh(): void {
    const listed = listCallBlocks(this.db);
    const changed = listed.filter(({ id, revision, project }) => {
      const known = this.#byId.get(id);
      return known?.revision !== revision || known.project !== project;
    });
    this.prunes = pruneCount(this.db);
    if (changed.length === 0 && listed.length === this.blocks.length) return;
    const stored = readJudgedBlocks<Verdict>(this.db, changed);
    const loaded = new Map(changed.map((each) => [each.id, this.#load(each, stored.get(each.id))]));
    this.kinds = readCallKinds(this.db);

    const sizeOf = ({ id }: CallBlock) => {
      const known = this.#byId.get(id);
      return loaded.get(id)?.calls.at.length ?? known!.end - known!.start;
    };
    const length = listed.reduce((sum, block) => sum + sizeOf(block), 0);
    const calls = packedCalls(length);
    this.blockAt = new Uint32Array(length);
    let start = 0;
    this.blocks = listed.map((each, index) => {
      const place = { start, end: start + sizeOf(each) };
      start = place.end;
      this.blockAt.fill(index, place.start, place.end);
      const fresh = loaded.get(each.id);
      if (fresh) {
        copyCalls(fresh.calls, calls, place.start);
        return { ...each, ...place, saved: fresh.saved };
      }
      // It stays the same object, since other results are kept by block.
      const known = this.#byId.get(each.id)!;
      copyCalls(this.calls, calls, place.start, known.start, known.end);
      return Object.assign(known, place);
    });
    this.calls = calls;
    this.#byId = new Map(this.blocks.map((block) => [block.id, block]));
    this.revision++;
  }
}
