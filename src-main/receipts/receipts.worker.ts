import { workerData } from 'node:worker_threads';
import { serveWorker } from '#main/workers/serve.ts';
import type { TestRunReceipt } from '#shared/hooks/receipt.ts';
import { explainDatabaseError } from './db/errors.ts';
import { openDatabase } from './db/open.ts';
import { storeTestRuns } from './db/test-runs.ts';
import { Writer } from './db/writer.ts';
import { readDetail } from './query/detail.ts';
import { readLatest } from './query/rows.ts';

const { path } = workerData as { path: string };
let opened: Writer | undefined;
const writer = () => (opened ??= new Writer(openDatabase(path)));

const methods = {
  record: (receipts: TestRunReceipt[]) => storeTestRuns(writer(), receipts),
  latest: (_: null) => readLatest(writer().db),
  detail: (key: number) => readDetail(writer().db, key),
};

export type ReceiptMethods = typeof methods;

serveWorker(methods, {
  explain: (error) => explainDatabaseError(error, path),
  onClose: () => opened?.db.close(),
});
