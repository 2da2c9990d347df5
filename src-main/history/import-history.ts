import { existsSync } from 'node:fs';
import type { App } from '#main/platform/app/app.ts';
import { typedPath } from '#main/platform/app/locations.ts';
import type { Job } from '#main/platform/workers/protocol.ts';
import { AppError } from '#shared/errors.ts';
import type { SyncResult } from '#shared/receipts/timeline.ts';
import { rawStorePath } from './raw/location.ts';
import { applyRetention } from './retention.ts';
import { receiptsService } from './service.ts';

/** Imports what is new in the history at `named`, or else in that of the open workspace's Raw. */
export async function importHistory(
  app: App,
  named: string | undefined,
  job: Job,
): Promise<SyncResult> {
  const store = named === undefined ? rawStorePath(app.workspace.home) : typedPath(named, app.env);
  if (named !== undefined && !existsSync(store)) {
    throw new AppError('not_found', `${store} does not exist. Name Raw's sessions.sqlite.`);
  }
  const result = await app
    .use(receiptsService)
    .changing((worker) => worker.call('sync', store, job));
  return { ...result, pruned: await applyRetention(app) };
}
