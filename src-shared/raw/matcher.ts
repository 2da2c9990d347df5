import { listWords, quote } from '../text.ts';
import { compileCondition, type CompiledCondition, type FilteredCall } from './condition.ts';
import { isGate, type HookEvent } from './events.ts';
import { compileGlob, type IdentityTest } from './glob.ts';
import type { Subscription } from './manifest.ts';
import type { Mismatch } from '../hooks/trace.ts';

/** `no_effects`: a gate's condition reads effects that the call lacks, which blocks it with an error. */
export type Decision = 'start' | 'skip' | 'no_effects';

interface Filter {
  match?: string;
  covers: IdentityTest;
  when?: CompiledCondition;
}

/** A longer pattern, such as a guard's, would bury the explanation. */
const MAX_QUOTED_PATTERN = 120;

const readsEffects = ({ when }: Filter) => when?.source === 'effects';

function explainCondition(when: CompiledCondition, call: FilteredCall): string {
  if (when.source === 'effects' && !call.effects)
    return `when reads effects, and ${call.identity} has none`;
  const field = `${when.source}.${when.any}`;
  const values = when.sees(call).map((value) => quote(value));
  if (!values.length) return `when found no string, number or boolean at ${field}`;
  const pattern = when.regex.length > MAX_QUOTED_PATTERN ? '' : ` ${when.regex}`;
  return `when.regex${pattern} is not found in ${field}, which is ${listWords(values, 'and', 3)}`;
}

/** A hook's subscriptions, compiled once. Deciding is cheap; explaining is done only when asked. */
export class Matcher {
  readonly #filters = new Map<HookEvent, Filter[]>();

  constructor(subscriptions: Subscription[]) {
    for (const { name, match, when } of subscriptions) {
      const filter = { match, covers: compileGlob(match), when: when && compileCondition(when) };
      this.#filters.set(name, [...(this.#filters.get(name) ?? []), filter]);
    }
  }

  decide(event: HookEvent, call?: FilteredCall): Decision {
    const filters = this.#filters.get(event);
    if (!filters) return 'skip';
    if (!call) return 'start';
    const covering = filters.filter(({ covers }) => covers(call.identity));
    // Raw asks this of every subscription first, so another one that matches does not save the call.
    if (!call.effects && covering.some(readsEffects) && isGate(event)) return 'no_effects';
    return covering.some(({ when }) => !when || when.holds(call)) ? 'start' : 'skip';
  }

  /** Why the hook does not start, told from the subscriptions that came closest. */
  explain(event: HookEvent, call?: FilteredCall): Mismatch {
    const filters = this.#filters.get(event);
    if (!filters || !call) return { filter: 'event', why: `no ${event} subscription` };
    const conditions = filters.flatMap(({ covers, when }) =>
      when && covers(call.identity) ? [when] : [],
    );
    if (conditions.length) {
      const reasons = new Set(conditions.map((when) => explainCondition(when, call)));
      return { filter: 'when', why: [...reasons].join('; ') };
    }
    const patterns = [...new Set(filters.map(({ match }) => quote(match)))];
    const verb = patterns.length === 1 ? 'does' : 'do';
    return {
      filter: 'match',
      why: `match ${listWords(patterns)} ${verb} not cover ${call.identity}`,
    };
  }
}
