// How far each of Raw's conversations has been read, and so what is left to read.
import type { Database } from '../db/database.ts';
import type { RawStore, Session } from './store.ts';

/** See the schema. */
interface Mark {
  conversation: number;
  startedAt: number;
  beginsAfter: number;
  readTo: number;
  syncedTo: number;
  syncedAt: number | null;
  gaps: number[];
}

/** Rows of `session` that belong to our conversation with the start `startedAt`. */
export interface Backlog {
  session: Session;
  startedAt: number;
  beginsAfter: number;
  /** The sequence from which reading goes on. */
  after: number;
  /** Raw's history was found to have been set back before these rows. */
  setBack?: boolean;
}

const MARKS = `
  SELECT json_group_array(json_array(coalesce(origin, started_at) || ' ' || key, id, started_at,
    begins_after, read_to, synced_to, synced_at,
    json((SELECT json_group_array(sequence) FROM gaps WHERE conversation = id))))
  FROM conversations WHERE synced_to > 0`;

/** By the start and ID of Raw's conversation. */
function readMarks(db: Database): Map<string, Mark[]> {
  type Row = [string, number, number, number, number, number, number | null, number[]];
  const marks = new Map<string, Mark[]>();
  for (const row of db.json<Row[]>(MARKS)) {
    const [name, conversation, startedAt, beginsAfter, readTo, syncedTo, syncedAt, gaps] = row;
    const mark = { conversation, startedAt, beginsAfter, readTo, syncedTo, syncedAt, gaps };
    marks.set(name, [...(marks.get(name) ?? []), mark]);
  }
  return marks;
}

/** Whether the last row that was read is still in its place. */
function holds(store: RawStore, session: Session, { syncedTo, syncedAt }: Mark): boolean {
  if (syncedAt === null) return true;
  return (
    syncedAt === (syncedTo === session.head ? session.headAt : store.timeOf(session, syncedTo))
  );
}

/** A row that turns up late changes how its neighbours are linked, so all are read again. */
function resumeFrom(db: Database, store: RawStore, session: Session, mark: Mark): number {
  const { conversation, beginsAfter, readTo, gaps } = mark;
  if (!gaps.some((sequence) => store.canRead(session, sequence))) return readTo;
  db.write(() => {
    db.run('DELETE FROM gaps WHERE conversation = ?', conversation);
    db.run('UPDATE conversations SET read_to = begins_after WHERE id = ?', conversation);
  });
  return beginsAfter;
}

function backlogOf(db: Database, store: RawStore, session: Session, marks: Mark[]): Backlog[] {
  if (marks.length === 0)
    return [{ session, startedAt: session.startedAt, beginsAfter: 0, after: 0 }];
  const mark = marks.findLast((each) => holds(store, session, each));
  if (mark) {
    const { startedAt, beginsAfter } = mark;
    return [{ session, startedAt, beginsAfter, after: resumeFrom(db, store, session, mark) }];
  }
  // This is an earlier copy of the history. Only what was written to it since is new.
  const first = store.firstRowAfter(
    session,
    Math.max(...marks.map(({ syncedAt }) => syncedAt ?? 0)),
  );
  if (!first) return [];
  const after = first.sequence - 1;
  return [{ session, startedAt: first.at, beginsAfter: after, after, setBack: true }];
}

export function findBacklog(db: Database, store: RawStore): Backlog[] {
  const marks = readMarks(db);
  return store
    .sessions()
    .flatMap((session) =>
      backlogOf(db, store, session, marks.get(`${session.startedAt} ${session.id}`) ?? []),
    )
    .filter(({ session, after }) => session.head > after);
}

/** Notes that `conversation` has been read up to `end`, all but the rows in `gaps`. */
export function saveMark(
  db: Database,
  conversation: number,
  { session, beginsAfter }: Backlog,
  { end, endAt, gaps }: { end: number; endAt: number | null; gaps: number[] },
): void {
  db.run(
    `UPDATE conversations SET read_to = ?1, synced_to = max(synced_to, ?1),
       synced_at = iif(?1 >= synced_to, ?2, synced_at), origin = nullif(?3, started_at),
       begins_after = ?4
     WHERE id = ?5`,
    ...[end, endAt, session.startedAt, beginsAfter, conversation],
  );
  for (const sequence of gaps)
    db.run('INSERT OR IGNORE INTO gaps VALUES (?, ?)', conversation, sequence);
}

export function hasGaps(db: Database): boolean {
  return db.value('SELECT 1 FROM gaps LIMIT 1') !== undefined;
}
