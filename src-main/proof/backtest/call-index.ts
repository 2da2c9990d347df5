import type { CallColumns, CallKind, History } from './history.ts';
import { dependsOnProject, hookView, type HookView } from './hook-view.ts';

/** Characters of arguments that stay parsed from one backtest to the next. */
const CACHE_SIZE = 64_000_000;
const PAGE_SIZE = 4096;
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
  /** Another with the same text of arguments. */
  readonly next: DistinctCall | undefined;
  view: HookView | undefined;
}

export interface Batch extends Omit<CallColumns, 'argumentIds'> {
  distinct: DistinctCall[];
}

export function isWhole({ argumentsId }: DistinctCall): boolean {
  return argumentsId > 0;
}

/**
 * One revision of the recorded calls, read and parsed only as far as a backtest asks, and kept for the
 * next, which is usually one keystroke away.
 */
export class CallIndex {
  readonly revision: number | undefined;
  readonly #unread: Iterator<CallColumns, void>;
  readonly #batches: Batch[] = [];
  /** By the ID of the arguments, in pages, which is several times quicker than a `Map`. */
  readonly #pages: (DistinctCall | undefined)[][] = [];
  #count = 0;
  #room = CACHE_SIZE;

  constructor(private readonly history: History) {
    this.revision = history.revision();
    this.#unread = history.calls();
  }

  *batches(): Generator<Batch> {
    for (let at = 0, batch; (batch = this.#batches[at] ?? this.#readBatch()); at++) yield batch;
  }

  /** The JSON text of a call's arguments, as recorded. */
  textOf({ argumentsId }: DistinctCall): string {
    return this.history.argumentsOf([argumentsId]).slice(1, -1);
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
      const text = this.history.argumentsOf(some.map((call) => call.argumentsId));
      const recorded: unknown[] = JSON.parse(text);
      const keep = (this.#room -= text.length) > 0;
      some.forEach((call, at) => {
        const view = hookView(call.identity, recorded[at], call.cwd);
        if (keep) call.view = view;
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
    const text = Math.abs(argumentsId);
    const page = (this.#pages[Math.floor(text / PAGE_SIZE)] ??= new Array(PAGE_SIZE));
    const next: DistinctCall | undefined = page[text % PAGE_SIZE];
    for (let known = next; known; known = known.next) {
      const sameProject = known.cwd === undefined || known.cwd === project;
      if (known.identity === identity && known.argumentsId === argumentsId && sameProject)
        return known;
    }
    const cwd = dependsOnProject(identity) ? project : undefined;
    const added = { number: this.#count++, identity, argumentsId, cwd, next, view: undefined };
    page[text % PAGE_SIZE] = added;
    return added;
  }
}
