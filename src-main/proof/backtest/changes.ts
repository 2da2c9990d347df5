import {
  CHANGE_KINDS,
  type Change,
  type ChangeKind,
  type ScriptBacktest,
} from '#shared/backtest.ts';
import { ranSteps } from '#shared/cases/judge.ts';
import type { Trace } from '#shared/hooks/trace.ts';
import type { Candidate } from './candidates.ts';
import { parseArguments } from './hook-view.ts';

interface Found extends Pick<Change, 'count' | 'hook' | 'why'> {
  candidate: Candidate;
}

function blockIn(trace: Trace): Pick<Change, 'hook' | 'why'> {
  const last = ranSteps(trace).at(-1);
  if (!last || last.receipt.outcome === 'continued') return { why: trace.reason };
  const { id, receipt, reason, hints } = last;
  return { hook: id, why: reason ?? [receipt.code, hints[0]?.message].filter(Boolean).join(': ') };
}

/** How the new verdicts differ from the recorded ones. */
export class Changes {
  readonly #found: Record<ChangeKind, Found[]> = {
    newlyBlocked: [],
    newlyAllowed: [],
    newlyFailing: [],
  };

  /** Without a trace, no gate starts on the call any more. */
  add(candidate: Candidate, trace?: Trace): void {
    const { allowed, denied, failed, blockedBy } = candidate;
    const keep = (kind: ChangeKind, count: number, cause: Pick<Change, 'hook' | 'why'>) => {
      if (count > 0) this.#found[kind].push({ candidate, count, ...cause });
    };
    if (trace?.verdict === 'deny') keep('newlyBlocked', allowed, blockIn(trace));
    else if (trace?.verdict === 'error') keep('newlyFailing', allowed + denied, blockIn(trace));
    else keep('newlyAllowed', denied + failed, { hook: blockedBy });
  }

  /** The counts in full, and up to `limit` requests of each kind, commonest first. */
  result(limit: number): Pick<ScriptBacktest, ChangeKind | 'changes'> {
    const byKind = <Value>(summarise: (found: Found[]) => Value) =>
      Object.fromEntries(
        CHANGE_KINDS.map((kind) => [kind, summarise(this.#found[kind])]),
      ) as Record<ChangeKind, Value>;
    return {
      ...byKind((found) => found.reduce((sum, { count }) => sum + count, 0)),
      changes: byKind((found) =>
        found
          .sort((a, b) => b.count - a.count || b.candidate.at - a.candidate.at)
          .slice(0, limit)
          .map(({ candidate: { tool, json, replayable, at, cwd, asks }, ...change }) => ({
            tool,
            arguments: parseArguments(json),
            replayable,
            at,
            cwd,
            asks,
            ...change,
          })),
      ),
    };
  }
}
