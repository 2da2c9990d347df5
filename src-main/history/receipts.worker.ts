import { statSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import type { Job } from '#main/platform/workers/protocol.ts';
import { serveWorker } from '#main/platform/workers/serve.ts';
import type { TestRunReceipt } from '#shared/hooks/receipt.ts';
import { explainDatabaseError } from './db/errors.ts';
import { openDatabase } from './db/open.ts';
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
let opened: { writer: Writer; timeline: Timeline; inode?: number } | undefined;

const statsOf = (file: string) => statSync(file, { throwIfNoEntry: false });

/** Opens on first use, and again after a failure or when the user has moved the file away. */
function open() {
  if (opened && opened.inode === statsOf(path)?.ino) return opened;
  opened?.writer.db.close();
  opened = undefined;
  const database = openDatabase(path);
  const inode = statsOf(path)?.ino;
  return (opened = { writer: new Writer(database), timeline: new Timeline(database), inode });
}

const db = () => open().writer.db;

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
    const bytes = (statsOf(path)?.size ?? 0) + (statsOf(`${path}-wal`)?.size ?? 0);
    return { ...open().timeline.overview(), path, bytes };
  },
  /** `revision` differs from the last answer when another process has written. */
  watch: (store: string) => ({
    followed: isImported(db(), store),
    revision: db().value<number>('PRAGMA data_version'),
  }),

  // These two bring libraries that no other call should wait for.
  async export(request: ExportRequest, job: Job) {
    const { exportReceipts } = await import('./exchange/export.ts');
    return exportReceipts(db(), open().timeline, request, job);
  },
  async import(file: string, job: Job) {
    const { importReceipts } = await import('./exchange/import.ts');
    return importReceipts(open().writer, file, job);
  },
};

export type ReceiptMethods = typeof methods;

serveWorker(methods, {
  explain: (error) => explainDatabaseError(error, path),
  onClose: () => opened?.writer.db.close(),
});
