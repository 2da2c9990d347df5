import type { ToolRule } from '#shared/config.ts';
import type { FilteredCall } from '#shared/raw/condition.ts';
import { HOOK_EVENTS, isToolEvent, type HookEvent } from '#shared/raw/events.ts';
import { compileGlob } from '#shared/raw/glob.ts';
import type { Condition, Subscription } from '#shared/raw/manifest.ts';
import { Matcher } from '#shared/raw/matcher.ts';
import { memoize } from '#shared/memoize.ts';
import { builtinTool, isShellTool } from '#shared/raw/tools/builtins.ts';
import { Policy } from '#shared/raw/tools/policy.ts';
import type { Tool } from '#shared/raw/tools/tool.ts';
import { JOB_TOOL, readsWhatIsLost, type HookView } from './hook-view.ts';

/** A backtest as plain data, for the worker. */
export interface Query {
  /** Absent for one hook, which is tried on every agent's calls. */
  agent?: string;
  since?: number;
  until?: number;
  /** `ids` are all the IDs that the hook's receipts may have. */
  hooks: { id: string; ids: string[]; events: Subscription[] }[];
  tools: Tool[];
  rules: ToolRule[];
}

/** A hook, by its place in the query, on one event. */
export interface Start {
  hook: number;
  event: HookEvent;
}

/** What the filters say of a call, whichever way it ended. */
export interface Match {
  starts: readonly Start[];
  /** A rule denies the call, or the agent does not have its tool. */
  unreachable?: true;
  /** A condition reads what the history has lost. */
  undecided?: true;
  /** A gate's condition reads effects that the tool lacks, which blocks the call. */
  breaks?: true;
  /** A rule asks for approval. */
  asks?: true;
}

interface Listener extends Start {
  matcher: Matcher;
  conditions: Condition[];
}

/** What holds for every call of one tool. */
export interface ToolSieve {
  /** The answer, where no filter looks at the call itself. */
  constant?: Match;
  /** The tool declares effects by code of its own, and history keeps none. */
  losesEffects: boolean;
  match(view: HookView, replayable: boolean): Match;
}

const NOTHING: Match = { starts: [] };
export const UNREACHABLE: Match = { starts: [], unreachable: true };

/** Raw's own rules and matcher, sorted by tool so that most calls need not even be read. */
export class Sieve {
  readonly #policy: Policy;
  readonly #hooks: { events: Subscription[]; matcher: Matcher }[];

  constructor(private readonly query: Query) {
    this.#policy = new Policy(query.rules);
    this.#hooks = query.hooks.map(({ events }) => ({ events, matcher: new Matcher(events) }));
  }

  readonly forTool = memoize((identity: string): ToolSieve => {
    const tool = this.query.tools.find((each) => each.identity === identity);
    const losesEffects = tool?.effectsSchema !== undefined && !builtinTool(identity);
    if (!this.#isOffered(identity))
      return { losesEffects, constant: UNREACHABLE, match: () => UNREACHABLE };
    const own = this.#listenersOf(identity);
    const ofJob =
      isShellTool(identity) && this.#isOffered(JOB_TOOL) ? this.#listenersOf(JOB_TOOL) : [];
    const match = (view: HookView, replayable: boolean) => {
      const first = this.#ask(own, view, replayable && !losesEffects);
      if (!view.job) return first;
      const { starts, breaks } = this.#ask(ofJob, view.job, replayable);
      return { ...first, ...(breaks && { breaks }), starts: [...first.starts, ...starts] };
    };
    const looks =
      ofJob.length > 0 ||
      own.some(({ conditions }) => conditions.length > 0) ||
      this.query.rules.some((rule) => rule.when && compileGlob(rule.match)(identity));
    const constant = looks ? undefined : match({ identity, arguments: {} }, true);
    return { losesEffects, constant, match };
  });

  /** An editor's tools (`acp:`) are not in the config, so every agent may have them. */
  #isOffered(identity: string): boolean {
    const { agent, tools } = this.query;
    const selected =
      tools.some((tool) => tool.identity === identity) || identity.startsWith('acp:');
    return agent === undefined || (selected && !this.#policy.hides(identity));
  }

  #listenersOf(identity: string): Listener[] {
    return this.#hooks.flatMap(({ events, matcher }, hook) =>
      HOOK_EVENTS.filter(isToolEvent).flatMap((event) => {
        const covering = events.filter(
          ({ name, match }) => name === event && compileGlob(match)(identity),
        );
        const conditions = covering.flatMap(({ when }) => when ?? []);
        return covering.length > 0 ? { hook, event, matcher, conditions } : [];
      }),
    );
  }

  #ask(listeners: Listener[], call: FilteredCall, whole: boolean): Match {
    // A rule that denies has no condition, so it has hidden the tool already.
    const rule = this.query.rules.length > 0 ? this.#policy.decide(call) : undefined;
    let match: Match = rule ? { ...NOTHING, asks: true } : NOTHING;
    for (const listener of listeners) {
      const decision = listener.matcher.decide(listener.event, call);
      if (decision === 'start') match = { ...match, starts: [...match.starts, listener] };
      else if (!whole && listener.conditions.some((when) => readsWhatIsLost(when, call)))
        match = { ...match, undecided: true };
      else if (decision === 'no_effects') return { ...match, breaks: true };
    }
    return match;
  }
}
