import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { typedPath, userHome } from '#main/platform/app/locations.ts';
import { withRunner } from '#main/run/runner.ts';
import { previewEvent } from '#main/run/fire.ts';
import { requestWarnings } from '#main/run/request.ts';
import { expectationOf } from '#shared/cases/judge.ts';
import { fromPortable } from '#shared/cases/portable.ts';
import type { Preview } from '#shared/hooks/trace.ts';
import type { Input, Output } from '#shared/ipc/table.ts';
import { pinCase } from './capture.ts';
import { stageFiles } from './stage.ts';

export function previewTrial(app: App, input: Input<'bench.preview'>): Promise<Preview> {
  const cwd = typedPath(input.cwd ?? join(tmpdir(), 'hookbench-scratch'), app.env);
  const spec = fromPortable(input.spec, { cwd, home: userHome(app.env) });
  return previewEvent(app, { target: input.target, spec, cwd });
}

/** Fires an event that is written as a case is. Its files go into a scratch folder, never a project. */
export function fireTrial(
  app: App,
  { target, spec, cwd: project, files }: Input<'bench.fire'>,
  signal: AbortSignal,
): Promise<Output<'bench.fire'>> {
  return withRunner(app, target, { cwd: project, record: true }, async (runner) => {
    const { plan, cwd } = runner;
    const inputs = { ...spec, files: project === undefined ? files : undefined };
    const here = fromPortable(inputs, { cwd, home: userHome(app.env) });
    await stageFiles(cwd, here);
    const request = runner.request(here);
    const trace = await runner.fire(request, signal);
    await runner.settled();
    return {
      trace: { ...trace, warnings: [...plan.warnings, ...requestWarnings(plan, request)] },
      pinned: await pinCase(app, { ...inputs, expect: expectationOf(trace) }, cwd),
    };
  });
}
