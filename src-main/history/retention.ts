import type { App } from '#main/platform/app/app.ts';
import { settingsFile } from '#main/platform/app/settings.ts';
import { DAY_MS } from '#shared/receipts/time.ts';
import { receiptsService } from './service.ts';

/** Removes what is older than the retention setting allows, and returns how many receipts went. */
export async function applyRetention(app: App): Promise<number> {
  const { retentionDays } = await settingsFile(app).read();
  if (!(retentionDays > 0)) return 0;
  const service = app.use(receiptsService);
  const before = Date.now() - retentionDays * DAY_MS;
  const { removed } = await service.worker.call('prune', { before });
  if (removed > 0) service.announceChange();
  return removed;
}
