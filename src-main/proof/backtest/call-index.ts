import type { Database } from '#main/history/db/database.ts';
import {
  readArguments,
  readCalls,
  type CallColumns,
  type CallKind,
} from '#main/history/query/calls.ts';
import { memoize } from '#shared/memoize.ts';
import { dependsOnProject, hookView, type HookView } from './hook-view.ts';

/** Characters of arguments that stay parsed from one backtest to the next. */
const CACHE_SIZE = 64_000_000;
/** Arguments may be whole files, and are fetched as one text. */
const ARGUMENTS_AT_ONCE = 500;

/** All the recorded calls that no filter can tell apart. */
export interface DistinctCall {
  /** Counts from 0. */
  readonly number: number;
  readonly identity: string;
  readonly argumentsId: number;
  /** Set only where it matters to a filter. */
  readonly cwd: string | undefined;
  view: HookView | undefined;
}

export interface Batch extends Omit<CallColumns, 'argumentIds'> {
  distinct: DistinctCall[];
}

export function isWhole({ argumentsId }: DistinctCall): boolean {
  return argumentsId > 0;
}

/** The recorded calls, read on demand and cached, since the editor backtests after each keystroke. */
export class CallIndex {
  readonly revision: number | undefined;
  readonly #unread: Iterator<CallColumns, void>;
  readonly #batches: Batch[] = [];
  /** For each tool (and project, where it matters), its calls by the ID of their arguments. */
  readonly #callsOf = memoize((_tool: string) => new Map<number, DistinctCall>());
  #count = 0;
  #parsedSize = 0;

  constructor(readonly db: Database) {
    this.revision = db.revision();
    this.#unread = readCalls(db);
  }

  *batches(): Generator<Batch> {
    for (let at = 0; ; at++) {
      const batch = this.#batches[at] ?? this.#readBatch();
      if (!batch) return;
      yield batch;
    }
  }

  /** The JSON text of a call's arguments, as recorded. */
  textOf({ argumentsId }: DistinctCall): string {
    return readArguments(this.db, [argumentsId]).slice(1, -1);
  }

  /** Calls `visit` with what hooks see of each, in no particular order. */
  eachView(calls: DistinctCall[], visit: (call: DistinctCall, view: HookView) => void): void {
    const unparsed: DistinctCall[] = [];
    for (const call of calls) {
      if (call.view) visit(call, call.view);
      else unparsed.push(call);
    }
    for (let from = 0; from < unparsed.length; from += ARGUMENTS_AT_ONCE) {
      const some = unparsed.slice(from, from + ARGUMENTS_AT_ONCE);
      const ids = some.map((call) => call.argumentsId);
      const text = readArguments(this.db, ids);
      const recorded: unknown[] = JSON.parse(text);
      this.#parsedSize += text.length;
      some.forEach((call, at) => {
        const view = hookView(call.identity, recorded[at], call.cwd);
        if (this.#parsedSize < CACHE_SIZE) call.view = view;
        visit(call, view);
      });
    }
  }

  #readBatch(): Batch | undefined {
    const { value } = this.#unread.next();
    if (!value) return undefined;
    const { times, kinds, projects, argumentIds } = value;
    const distinct = argumentIds.map((id, row) =>
      this.#distinctOf((kinds[row] as CallKind).identity, id, projects[row]),
    );
    const batch = { times, kinds, projects, distinct };
    this.#batches.push(batch);
    return batch;
  }

  #distinctOf(identity: string, argumentsId: number, project = '/'): DistinctCall {
    const cwd = dependsOnProject(identity) ? project : undefined;
    const calls = this.#callsOf(cwd === undefined ? identity : `${identity}\0${cwd}`);
    let call = calls.get(argumentsId);
    if (!call) {
      call = { number: this.#count++, identity, argumentsId, cwd, view: undefined };
      calls.set(argumentsId, call);
    }
    return call;
  }
}
