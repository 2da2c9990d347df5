import { on } from '#renderer/api/client.ts';
import { links, router, type RouteParams } from '#renderer/state/index.ts';
import type { ScriptBacktest } from '#shared/backtest.ts';
import type { EventSpec, SavedCase, Subject } from '#shared/cases/case.ts';
import { memoize } from '#shared/memoize.ts';
import { Firing } from './fire/firing.svelte.ts';

/** What the Bench screen and the editor's Try it pane remember while the user is elsewhere. */
class Bench {
  /** The project to run in; without one, a scratch folder. */
  cwd = $state<string>();
  useDrafts = $state(true);
  script = $state<string>();
  firing = $state.raw(new Firing());
  /** The period of a backtest; 0 is all history. */
  days = $state(0);
  /** An agent's list as rearranged, for as long as `basis`, its saved list, stays the same. */
  proposal = $state.raw<{ basis: string; hooks: string[] }>();
  /** The last backtest with scripts, with what it was run on, and at which `workspace.version`. */
  backtest = $state.raw<ScriptBacktest & { basis: string; version: number }>();
  /** Goes up whenever cases are saved or removed. */
  casesVersion = $state(0);

  /** What the editor's Try it pane shows for each hook. It outlasts the pane. */
  firingOf = memoize((_hook: string) => new Firing());

  constructor() {
    on('workspace.opened', () => {
      this.firing.work.interrupt();
      this.firing = new Firing();
      this.firingOf = memoize(() => new Firing());
      this.cwd = undefined;
      this.proposal = undefined;
      this.backtest = undefined;
    });
  }

  /** Shows an event in the form, without running it. */
  open(subject: Subject, spec: EventSpec & Pick<SavedCase, 'files'>): void {
    this.firing.form.fill(spec);
    router.go(benchLink(subject));
  }
}

export function benchLink(subject: Subject, more?: RouteParams['bench']): string {
  return links.bench({ ...subject, ...more });
}

export const bench = new Bench();
