import type { Job } from '#main/platform/workers/protocol.ts';
import { breathe } from '#main/platform/workers/serve.ts';
import { isWhole, type Batch, type CallIndex, type DistinctCall } from './call-index.ts';
import type { CallKind } from './history.ts';
import { Sieve, UNREACHABLE, type Match, type Query } from './sieve.ts';

/** One recorded call, with what the filters say of it. */
export interface SeenCall {
  at: number;
  kind: CallKind;
  cwd: string | undefined;
  distinct: DistinctCall;
  match: Match;
  replayable: boolean;
}

export interface Visitor {
  visit(call: SeenCall): void;
  /** After every few thousand calls. */
  pause?(): void;
}

/** Marks a call whose arguments are about to be read. */
const PENDING: Match = { starts: [] };

function rowsInRange({ times, kinds }: Batch, query: Query): number[] {
  const { agent, since = -Infinity, until = Infinity } = query;
  const rows = [];
  for (let row = 0; row < times.length; row++) {
    const at = times[row] as number;
    if (at >= since && at < until && (agent === undefined || kinds[row]?.agent === agent))
      rows.push(row);
  }
  return rows;
}

/** Asks the filters once for each distinct call. */
class Scan {
  readonly #sieve: Sieve;
  readonly #toolsThatLoseEffects: string[];
  /** By the number of the distinct call. */
  readonly #matches: (Match | undefined)[] = [];

  constructor(
    private readonly index: CallIndex,
    query: Query,
  ) {
    this.#sieve = new Sieve(query);
    this.#toolsThatLoseEffects = query.tools
      .map(({ identity }) => identity)
      .filter((identity) => this.#sieve.forTool(identity).losesEffects);
  }

  decide({ distinct }: Batch, rows: number[]): void {
    const [matches, { forTool }] = [this.#matches, this.#sieve];
    const unread: DistinctCall[] = [];
    for (const row of rows) {
      const call = distinct[row] as DistinctCall;
      // Filled in order, since an array with holes is slow.
      while (matches.length <= call.number) matches.push(undefined);
      if (matches[call.number]) continue;
      const { constant } = forTool(call.identity);
      matches[call.number] = constant ?? PENDING;
      if (!constant) unread.push(call);
    }
    this.index.eachView(unread, (call, view) => {
      matches[call.number] = forTool(call.identity).match(view, isWhole(call));
    });
  }

  show(batch: Batch, rows: number[], visitor: Visitor): void {
    for (const row of rows) {
      const [kind, distinct] = [batch.kinds[row] as CallKind, batch.distinct[row] as DistinctCall];
      visitor.visit({
        at: batch.times[row] as number,
        kind,
        cwd: batch.projects[row],
        distinct,
        match: kind.outcome === 'refused' ? UNREACHABLE : (this.#matches[distinct.number] as Match),
        replayable: isWhole(distinct) && !this.#toolsThatLoseEffects.includes(distinct.identity),
      });
    }
  }
}

/** Shows each call in range to `visitor`, the latest conversations first. */
export async function scan(index: CallIndex, query: Query, visitor: Visitor, job: Job) {
  const scanning = new Scan(index, query);
  for (const batch of index.batches()) {
    const rows = rowsInRange(batch, query);
    scanning.decide(batch, rows);
    scanning.show(batch, rows, visitor);
    visitor.pause?.();
    await breathe(job);
  }
}
