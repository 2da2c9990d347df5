import { existsSync } from 'node:fs';
import type { Job } from '#main/platform/workers/protocol.ts';
import { breathe } from '#main/platform/workers/serve.ts';
import type { SyncResult } from '#shared/receipts/timeline.ts';
import { saveConversation } from '../db/conversations.ts';
import type { Database } from '../db/database.ts';
import type { Writer } from '../db/writer.ts';
import { Linker } from './linker.ts';
import { fingerprintOf } from './location.ts';
import { rebuildFrom } from './rebuild.ts';
import { RawStore, type Session, type Page } from './store.ts';

/** Characters of history in one transaction: a few thousand rows, so other writers never wait long. */
const BATCH_SIZE = 1_500_000;

interface Backlog {
  session: Session;
  after: number;
}

type Batch = (Backlog & Page)[];

function findBacklog(db: Database, sessions: Session[]): Backlog[] {
  const synced = new Map(
    db.json<[string, number][]>(
      "SELECT json_group_array(json_array(started_at || ' ' || key, synced_to)) FROM conversations WHERE synced_to > 0",
    ),
  );
  return sessions
    .map((session) => ({ session, after: synced.get(`${session.startedAt} ${session.id}`) ?? 0 }))
    .filter(({ session, after }) => session.head > after);
}

function* readBatches(store: RawStore, backlog: Backlog[]): Generator<Batch> {
  let batch: Batch = [];
  let room = BATCH_SIZE;
  for (const { session, after: start } of backlog) {
    let after = start;
    while (after < session.head) {
      const page = store.read(session, after, BATCH_SIZE);
      batch.push({ session, after, ...page });
      after = page.end;
      room -= page.size;
      // A page that does not end its conversation ends the batch: linking the next reads it back.
      if (room > 0 && after === session.head) continue;
      yield batch;
      batch = [];
      room = BATCH_SIZE;
    }
  }
  if (batch.length > 0) yield batch;
}

/** Rows and `synced_to` are written in one transaction, so a kill neither loses nor repeats a row. */
function storeBatch(writer: Writer, store: RawStore, batch: Batch, result: SyncResult): void {
  const { receipts, calls } = writer.transact(() => {
    for (const { session, entries, unreadable, end } of batch) {
      // Another process may have imported some of these since they were read.
      const { id, syncedTo } = saveConversation(writer.db, session);
      if (syncedTo >= end) continue;
      const linker = new Linker(writer, { conversation: id, agent: session.agent, syncedTo });
      for (const entry of entries) if (entry.sequence > syncedTo) linker.add(entry);
      linker.save(rebuildFrom(() => store.context(session)));
      writer.db.run('UPDATE conversations SET synced_to = ? WHERE id = ?', end, id);
      result.skipped += unreadable.filter((sequence) => sequence > syncedTo).length;
    }
  });
  result.added += receipts;
  result.calls += calls;
}

export function isImported(db: Database, path: string): boolean {
  return db.value('SELECT 1 FROM stores WHERE path = ?', path) !== undefined;
}

/** Imports what is new in the history at `path`. */
export async function syncHistory(writer: Writer, path: string, job: Job): Promise<SyncResult> {
  const { db } = writer;
  const found = existsSync(path);
  const first = found && !isImported(db, path);
  const result: SyncResult = {
    added: 0,
    skipped: 0,
    calls: 0,
    store: path,
    found,
    first,
    warnings: [],
  };
  if (!found) return result;
  const fingerprint = fingerprintOf(path);
  const known = db.value('SELECT fingerprint FROM stores WHERE path = ?', path) ?? null;
  if (fingerprint && fingerprint === known) return result;

  const store = new RawStore(path);
  try {
    const backlog = findBacklog(db, store.sessions());
    const total = backlog.reduce((sum, { session, after }) => sum + session.head - after, 0);
    let done = 0;
    for (const batch of readBatches(store, backlog)) {
      storeBatch(writer, store, batch, result);
      for (const { after, end } of batch) done += end - after;
      job.progress({ done, total, note: "Reading Raw's history" });
      await breathe(job);
    }
    if (first || fingerprint !== known)
      db.run('INSERT OR REPLACE INTO stores VALUES (?, ?)', path, fingerprint);
    return { ...result, warnings: store.warnings };
  } finally {
    store.close();
  }
}
