import { SvelteMap } from 'svelte/reactivity';
import { call } from '#renderer/api/client.ts';
import type { Target } from '#renderer/domain/fire/firing.svelte.ts';
import { Interruptible } from '#renderer/domain/interruptible.svelte.ts';
import { announce } from '#renderer/ui/index.ts';
import type { CaseResult, SavedCase, Subject } from '#shared/cases/case.ts';

/** The results of cases, as they come in. A case that is edited loses its result. */
export class CaseRuns {
  readonly running = new Interruptible<void>();
  readonly #results = new SvelteMap<string, CaseResult>();

  resultOf(saved: SavedCase): CaseResult | undefined {
    return this.#results.get(JSON.stringify(saved));
  }

  clear(): void {
    this.#results.clear();
  }

  tally(cases: SavedCase[]): { passed: number; failed: number } {
    const results = cases.flatMap((saved) => this.resultOf(saved) ?? []);
    const passed = results.filter((result) => result.passed).length;
    return { passed, failed: results.length - passed };
  }

  run(subject: Subject, cases: SavedCase[], drafts: Target['drafts']): Promise<void> {
    return this.running.start(async ({ signal }) => {
      for (const saved of cases) this.#results.delete(JSON.stringify(saved));
      const { passed, failed } = await call(
        'cases.run',
        { subjects: [subject], cases, drafts },
        {
          signal,
          onProgress: ({ done, partial }) =>
            this.#results.set(JSON.stringify(cases[done - 1]), partial as CaseResult),
        },
      );
      announce(`${passed} passed, ${failed} failed`);
    });
  }
}
