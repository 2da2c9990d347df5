import type { RecordedCall } from '#main/receipts/recorded-calls.ts';
import type { Job } from '#main/workers/protocol.ts';
import { breathe } from '#main/workers/serve.ts';
import type { CallIndex, DistinctCall } from './call-index.ts';
import { Sieve, UNREACHABLE, type Match, type Query } from './sieve.ts';

export interface Visitor {
  visit(call: RecordedCall, distinct: DistinctCall, match: Match, replayable: boolean): void;
  /** After every few thousand calls. */
  pause(): void;
}

/** Marks a call whose arguments are about to be read. */
const PENDING: Match = { starts: [] };

/** Shows each call in range to `visitor`. The filters are asked once for each distinct call. */
export async function scan(index: CallIndex, query: Query, visitor: Visitor, job: Job) {
  const { agent, since = -Infinity, until = Infinity } = query;
  const { forTool } = new Sieve(query);
  const inRange = ({ at, kind }: RecordedCall) =>
    at >= since && at < until && (agent === undefined || kind.agent === agent);
  const losesEffects = query.tools
    .map(({ identity }) => identity)
    .filter((identity) => forTool(identity).losesEffects);
  const matches: (Match | undefined)[] = [];

  for (const { calls, distinct } of index.batches()) {
    const unread: DistinctCall[] = [];
    distinct.forEach((each, row) => {
      // Filled in order, since an array with holes is slow.
      while (matches.length <= each.number) matches.push(undefined);
      if (matches[each.number] || !inRange(calls[row] as RecordedCall)) return;
      const { constant } = forTool(each.identity);
      matches[each.number] = constant ?? PENDING;
      if (!constant) unread.push(each);
    });
    index.eachView(unread, ({ number, identity, replayable }, view) => {
      matches[number] = forTool(identity).match(view, replayable);
    });
    distinct.forEach((each, row) => {
      const call = calls[row] as RecordedCall;
      if (!inRange(call)) return;
      const match = call.kind.outcome === 'refused' ? UNREACHABLE : (matches[each.number] as Match);
      visitor.visit(call, each, match, each.replayable && !losesEffects.includes(each.identity));
    });
    visitor.pause();
    await breathe(job);
  }
}
