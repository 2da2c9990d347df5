import { existsSync } from 'node:fs';
import { receiptsDatabasePath, receiptsService } from '#main/receipts/service.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'receipts'> = {
  'receipts.latest': async (_, { app }) => ({
    receipts: existsSync(receiptsDatabasePath(app))
      ? await app.use(receiptsService).worker.call('latest', null)
      : [],
  }),
  'receipts.detail': ({ key }, { app }) => app.use(receiptsService).worker.call('detail', key),
};
