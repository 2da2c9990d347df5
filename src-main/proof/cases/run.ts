import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { userHome } from '#main/platform/app/locations.ts';
import { withRunner, type Runner } from '#main/run/runner.ts';
import type { Target } from '#main/run/plan.ts';
import { stageFiles } from '#main/run/case-inputs.ts';
import { warningsFor } from '#main/run/fire.ts';
import { describeError } from '#main/platform/files/describe-error.ts';
import type { CaseResult, SavedCase } from '#shared/cases/case.ts';
import { judge } from '#shared/cases/judge.ts';
import { fromPortable, type Places } from '#shared/cases/portable.ts';

export interface RunOptions {
  signal: AbortSignal;
  /** Whether the receipts go to the timeline. */
  record: boolean;
  onResult?(result: CaseResult): void;
}

export function couldNotRun(name: string, error: unknown): CaseResult {
  return { name, passed: false, failures: [describeError(error).message], durationMs: 0 };
}

async function runCase(
  runner: Runner,
  saved: SavedCase,
  places: Required<Places>,
  signal: AbortSignal,
): Promise<CaseResult> {
  const { expect, ...inputs } = fromPortable(saved, places);
  await stageFiles(places.cwd, inputs);
  const request = runner.request(inputs, places.cwd);
  const trace = await runner.fire(request, signal);
  const failures = judge(expect, trace);
  return {
    name: saved.name,
    passed: failures.length === 0,
    failures,
    durationMs: trace.totalMs,
    trace: { ...trace, warnings: warningsFor(runner.plan, request) },
  };
}

/**
 * Runs cases one at a time, each in a scratch folder of its own, and gives a result for each. Where
 * Raw could not load the target, every case fails with the cause. It rejects only when interrupted.
 */
export async function runCases(
  app: App,
  target: Target,
  cases: SavedCase[],
  { signal, record, onResult }: RunOptions,
): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  const keep = (result: CaseResult) => {
    signal.throwIfAborted();
    results.push(result);
    onResult?.(result);
  };
  if (cases.length === 0) return results;
  try {
    await withRunner(app, target, { record }, async (runner) => {
      for (const [index, saved] of cases.entries()) {
        const places = { cwd: join(runner.cwd, `case-${index + 1}`), home: userHome(app.env) };
        const running = runCase(runner, saved, places, signal);
        keep(await running.catch((error: unknown) => couldNotRun(saved.name, error)));
      }
    });
  } catch (error) {
    for (const { name } of cases.slice(results.length)) keep(couldNotRun(name, error));
  }
  return results;
}
