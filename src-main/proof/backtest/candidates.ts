import { createHash } from 'node:crypto';
import { isGate } from '#shared/raw/events.ts';
import type { CallIndex, DistinctCall } from './call-index.ts';
import type { SeenCall } from './scan.ts';
import type { Query } from './filters.ts';

/** The recorded calls that make one and the same request, counted by how they ended then. */
export interface Candidate {
  tool: string;
  /** The arguments. */
  json: string;
  cwd?: string;
  replayable: boolean;
  at: number;
  /** How many processes it may start. */
  runs: number;
  /** False when the filters alone say that it is allowed. */
  needsFiring: boolean;
  asks: boolean;
  /** Calls that no hook blocked. */
  allowed: number;
  /** Calls that the hooks under test blocked. Testing one hook says nothing of another's blocks. */
  denied: number;
  failed: number;
  blockedBy?: string;
}

const LONG_TEXT = 1024;

/** Collects the distinct requests whose verdict may differ from the recorded one. */
export class Candidates {
  readonly all: Candidate[] = [];
  readonly #byCall = new Map<DistinctCall, Candidate[]>();
  /** Equal arguments can be stored twice, so it is their text that tells requests apart. */
  readonly #byRequest = new Map<string, Candidate>();

  constructor(
    private readonly index: CallIndex,
    private readonly query: Query,
  ) {}

  visit({ at, kind, cwd, distinct, match, replayable }: SeenCall): void {
    if (match.unreachable || match.undecided) return;
    const { outcome, hook } = kind;
    const wasBlocked = outcome === 'denied' || outcome === 'hook_error';
    const { agent, hooks } = this.query;
    const isOurs = agent !== undefined || hooks.some(({ ids }) => ids.includes(hook ?? ''));
    const runs = match.starts.filter(({ event }) => isGate(event)).length;
    const needsFiring = runs > 0 || match.breaks === true;
    if (needsFiring && !replayable) return;
    // With no gate to start, the verdict changes only if one of these hooks blocked the call.
    if (!needsFiring && !(wasBlocked && isOurs)) return;

    const candidate =
      this.#byCall.get(distinct)?.find((known) => known.cwd === cwd) ??
      this.#find(distinct, { cwd, replayable, runs, needsFiring, asks: match.asks === true });
    candidate.at = Math.max(candidate.at, at);
    if (!wasBlocked) candidate.allowed++;
    else if (isOurs) {
      candidate[outcome === 'denied' ? 'denied' : 'failed']++;
      candidate.blockedBy ??= hook;
    }
  }

  #find(
    distinct: DistinctCall,
    facts: Pick<Candidate, 'cwd' | 'replayable' | 'runs' | 'needsFiring' | 'asks'>,
  ): Candidate {
    const json = this.index.textOf(distinct);
    const text = `${distinct.identity}\0${facts.cwd}\0${json}`;
    // V8 hashes a very long string by its length alone.
    const key = text.length > LONG_TEXT ? createHash('sha256').update(text).digest('hex') : text;
    let candidate = this.#byRequest.get(key);
    if (!candidate) {
      candidate = {
        tool: distinct.identity,
        json,
        ...facts,
        at: 0,
        allowed: 0,
        denied: 0,
        failed: 0,
      };
      this.#byRequest.set(key, candidate);
      this.all.push(candidate);
    }
    this.#byCall.set(distinct, [...(this.#byCall.get(distinct) ?? []), candidate]);
    return candidate;
  }
}
