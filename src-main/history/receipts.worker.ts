import { statSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import type { Job } from '#main/platform/workers/protocol.ts';
import { serveWorker } from '#main/platform/workers/serve.ts';
import type { TestRunReceipt } from '#shared/hooks/receipt.ts';
import { explainDatabaseError } from './db/errors.ts';
import { DatabaseFile } from './db/open.ts';
import { countOlder, prune } from './db/prune.ts';
import { storeSampleCalls, type SampleCall } from './db/sample-calls.ts';
import { storeTestRuns } from './db/test-runs.ts';
import { Writer } from './db/writer.ts';
import type { ExportRequest } from './exchange/export.ts';
import { readConversation } from './query/conversation.ts';
import { readDetail } from './query/detail.ts';
import { readLatest, readReceipts } from './query/rows.ts';
import { Timeline, type PageQuery, type Query } from './query/timeline.ts';
import { isImported, syncHistory } from './raw/sync.ts';

const { path } = workerData as { path: string };
const file = new DatabaseFile(path);
let opened: { writer: Writer; timeline: Timeline } | undefined;

const db = () => file.open();
const sizeOf = (name: string) => statSync(name, { throwIfNoEntry: false })?.size ?? 0;

/** The writer and the timeline cache IDs, so a new connection needs new ones. */
function open() {
  const database = db();
  if (opened?.writer.db !== database) {
    opened = { writer: new Writer(database), timeline: new Timeline(database) };
  }
  return opened;
}

const methods = {
  record: (receipts: TestRunReceipt[]) => storeTestRuns(open().writer, receipts),
  sampleCalls: (calls: SampleCall[]) => storeSampleCalls(open().writer, calls),
  sync: (store: string, job: Job) => syncHistory(open().writer, store, job),
  prune: ({ before, dryRun }: { before: number; dryRun?: boolean }) =>
    dryRun ? countOlder(db(), before) : prune(db(), before),

  latest: (_: null) => readLatest(db()),
  detail: (key: number) => db().read(() => readDetail(db(), key)),
  conversation: (around: number) => db().read(() => readConversation(db(), around)),
  page: (query: PageQuery) => open().timeline.page(query),
  histogram: (query: Query & { buckets: number }) => open().timeline.histogram(query),
  health: (query: Query) => open().timeline.health(query),
  list: (query: PageQuery) =>
    db().read(() => {
      const { total, keys } = open().timeline.keys(query);
      return { total, receipts: readReceipts(db(), keys) };
    }),
  overview: (_: null) => {
    const bytes = sizeOf(path) + sizeOf(`${path}-wal`);
    return { ...open().timeline.overview(), path, bytes };
  },
  /** `revision` differs from the last answer when another process has written. */
  watch: (store: string) => ({
    followed: isImported(db(), store),
    revision: db().revision(),
  }),

  // Imported on demand, so that other calls do not wait for their libraries to load.
  async export(request: ExportRequest, job: Job) {
    const { exportReceipts } = await import('./exchange/export.ts');
    return exportReceipts(db(), open().timeline, request, job);
  },
  async import(source: string, job: Job) {
    const { importReceipts } = await import('./exchange/import.ts');
    return importReceipts(open().writer, source, job);
  },
};

export type ReceiptMethods = typeof methods;

serveWorker(methods, {
  explain: (error) => explainDatabaseError(error, path),
  onClose: () => file.close(),
});
