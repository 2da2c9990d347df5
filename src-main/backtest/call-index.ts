import type { RecordedCall, RecordedCalls } from '#main/receipts/recorded-calls.ts';
import { dependsOnProject, hookView, type HookView } from './hook-view.ts';

/** Characters of arguments that stay parsed from one backtest to the next. */
const CACHE_SIZE = 64_000_000;

/** All the recorded calls that no filter can tell apart. */
export interface DistinctCall {
  /** Counts from 0. */
  readonly number: number;
  readonly identity: string;
  readonly argumentsId: number;
  readonly replayable: boolean;
  /** Set only where it matters to a filter. */
  readonly cwd: string | undefined;
  /** Another with the same arguments. */
  readonly next: DistinctCall | undefined;
  view: HookView | undefined;
}

export interface Batch {
  calls: RecordedCall[];
  /** One for each of `calls`. */
  distinct: DistinctCall[];
}

/**
 * One revision of the recorded calls, read and parsed only as far as a backtest asks, and kept for the
 * next, which is usually one keystroke away.
 */
export class CallIndex {
  readonly revision: string;
  readonly #unread: Iterator<RecordedCall[]>;
  readonly #batches: Batch[] = [];
  readonly #byArguments = new Map<number, DistinctCall>();
  #count = 0;
  #room = CACHE_SIZE;

  constructor(readonly source: RecordedCalls) {
    this.revision = source.revision();
    this.#unread = source.batches();
  }

  *batches(): Generator<Batch> {
    for (let at = 0, batch; (batch = this.#batches[at] ?? this.#readBatch()); at++) yield batch;
  }

  /** Calls `visit` with what hooks see of each, in no particular order. */
  eachView(calls: DistinctCall[], visit: (call: DistinctCall, view: HookView) => void): void {
    const unparsed: DistinctCall[] = [];
    for (const call of calls) {
      if (call.view) visit(call, call.view);
      else unparsed.push(call);
    }
    if (unparsed.length === 0) return;
    const texts = this.source.argumentsOf(unparsed.map((call) => call.argumentsId));
    unparsed.forEach((call, at) => {
      const json = texts[at] ?? '{}';
      const view = hookView(call.identity, json, call.cwd);
      if ((this.#room -= json.length) > 0) call.view = view;
      visit(call, view);
    });
  }

  #readBatch(): Batch | undefined {
    const { done, value } = this.#unread.next();
    if (done) return undefined;
    const calls: RecordedCall[] = value;
    const batch = { calls, distinct: calls.map((call) => this.#distinctOf(call)) };
    this.#batches.push(batch);
    return batch;
  }

  #distinctOf({ kind: { identity }, conversation, argumentsId, replayable }: RecordedCall) {
    const next = this.#byArguments.get(argumentsId);
    for (let known = next; known; known = known.next) {
      const sameProject = known.cwd === undefined || known.cwd === conversation.cwd;
      if (known.identity === identity && known.replayable === replayable && sameProject)
        return known;
    }
    const cwd = dependsOnProject(identity) ? (conversation.cwd ?? '/') : undefined;
    const number = this.#count++;
    const added = { number, identity, argumentsId, replayable, cwd, next, view: undefined };
    this.#byArguments.set(argumentsId, added);
    return added;
  }
}
