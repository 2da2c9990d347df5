import { on } from '#renderer/api/client.ts';
import { links, router, type RouteParams } from '#renderer/shell/index.ts';
import type { ScriptBacktest } from '#shared/backtest.ts';
import type { EventSpec, SavedCase, Subject } from '#shared/cases/case.ts';
import { memoize } from '#shared/memoize.ts';
import { Trial } from './event/trial.svelte.ts';

/** What the bench remembers while the user visits other screens. */
class Bench {
  /** The project to run in; without one, a scratch folder. */
  cwd = $state<string>();
  useDrafts = $state(true);
  script = $state<string>();
  trial = $state.raw(new Trial());
  /** The period of a backtest; 0 is all history. */
  days = $state(0);
  /** An agent's list as rearranged, for as long as `basis`, its saved list, stays the same. */
  proposal = $state.raw<{ basis: string; hooks: string[] }>();
  /** The last backtest with scripts, with what it was run on, and at which `workspace.version`. */
  backtest = $state.raw<ScriptBacktest & { basis: string; version: number }>();
  /** Goes up whenever cases are saved or removed. */
  casesVersion = $state(0);

  /** The editor's small bench for each hook, which comes and goes with its pane. */
  trialOf = memoize((_hook: string) => new Trial());

  constructor() {
    on('workspace.opened', () => {
      this.trial.firing.interrupt();
      this.trial = new Trial();
      this.trialOf = memoize(() => new Trial());
      this.cwd = this.proposal = this.backtest = undefined;
    });
  }

  /** Shows an event in the form, without running it. */
  open(subject: Subject, spec: EventSpec & Pick<SavedCase, 'files'>): void {
    this.trial.form.fill(spec);
    router.go(benchLink(subject));
  }
}

export function benchLink(subject: Subject, more?: RouteParams['bench']): string {
  return links.bench({ ...subject, ...more });
}

export const bench = new Bench();
