import type { App } from '#main/platform/app/app.ts';
import type { TestRunReceipt } from '#shared/hooks/receipt.ts';
import { receiptsService } from './service.ts';

function createRecorder(app: App): (receipts: TestRunReceipt[]) => Promise<void> {
  const service = app.use(receiptsService);
  let idle: Promise<unknown> = Promise.resolve();
  let next: { receipts: TestRunReceipt[]; stored: Promise<void> } | undefined;
  // Registered after the service's own clean-up, so it runs before the worker is closed.
  app.onClose(() => idle);

  function startBatch() {
    const { worker } = service;
    const receipts: TestRunReceipt[] = [];
    const stored = idle.then(async () => {
      next = undefined;
      await worker.call('record', receipts);
      service.announceChange();
    });
    idle = stored.catch(() => {});
    return { receipts, stored };
  }

  return (receipts) => {
    next ??= startBatch();
    next.receipts.push(...receipts);
    return next.stored;
  };
}

/** Resolves once the receipts are stored. Those that arrive during a write share the next one. */
export async function recordTestRuns(app: App, receipts: TestRunReceipt[]): Promise<void> {
  if (receipts.length > 0) await app.use(createRecorder)(receipts);
}
