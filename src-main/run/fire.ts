import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { typedPath } from '#main/platform/app/locations.ts';
import { unlockSecrets } from '#main/platform/secrets/unlock.ts';
import { routeOf } from '#shared/raw/chain.ts';
import type { Preview, Trace } from '#shared/hooks/trace.ts';
import type { Input } from '#shared/ipc/table.ts';
import { withRunner } from './runner.ts';
import { makePlan } from './plan.ts';
import { buildRequest, requestWarnings } from './request.ts';

function chosenFolder({ cwd, spec }: Input<'run.fire'>): string | undefined {
  return cwd ?? (typeof spec.request?.cwd === 'string' ? spec.request.cwd : undefined);
}

export function fire(app: App, input: Input<'run.fire'>, signal: AbortSignal): Promise<Trace> {
  return withRunner(
    app,
    input.target,
    { cwd: chosenFolder(input), record: true },
    async (runner) => {
      const request = runner.request(input.spec);
      const trace = await runner.fire(request, signal);
      await runner.settled();
      const { plan } = runner;
      return { ...trace, warnings: [...plan.warnings, ...requestWarnings(plan, request)] };
    },
  );
}

export async function previewEvent(app: App, input: Input<'run.preview'>): Promise<Preview> {
  const plan = await makePlan(app, input.target);
  const cwd = typedPath(chosenFolder(input) ?? join(tmpdir(), 'hookbench-scratch'), app.env);
  const { mask } = await unlockSecrets(app);
  const request = buildRequest(plan, input.spec, { cwd, sessionId: 'preview' });
  const { rule, block, steps } = routeOf(plan, request);
  const warnings = [...plan.warnings, ...requestWarnings(plan, request)];
  return mask({ request, rule, refused: block?.reason, steps, warnings });
}
