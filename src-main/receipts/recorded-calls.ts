import type { CallOutcome } from '#shared/receipts/timeline.ts';
import type { Database } from './db/database.ts';
import { explainDatabaseError } from './db/errors.ts';
import { openForReading } from './db/open.ts';
import { pruneCount } from './db/writer.ts';

const CONVERSATIONS_AT_ONCE = 200;

export interface CallFilter {
  agent?: string;
  since?: number;
  until?: number;
}

/** What many calls have in common. Equal kinds are one object. */
export interface CallKind {
  identity: string;
  agent?: string;
  outcome: CallOutcome;
  /** The hook that blocked the call, for `denied` and `hook_error`. */
  hook?: string;
}

export interface RecordedCall {
  at: number;
  kind: CallKind;
  /** Shared by the calls of one conversation. */
  conversation: { id: string; cwd?: string };
  /** For `argumentsOf`. Equal IDs are equal arguments; equal arguments usually have one ID. */
  argumentsId: number;
  /** False when the arguments are only what Raw's history shows of them, or are lost. */
  replayable: boolean;
}

/** The tool calls imported from Raw's history, through a read-only connection. For use in a worker. */
export class RecordedCalls {
  readonly #db?: Database;

  /** `path` is `receiptsDatabasePath(app)`. With no database there, there are no calls. */
  constructor(path: string) {
    try {
      this.#db = openForReading(path);
    } catch (error) {
      throw explainDatabaseError(error, path);
    }
  }

  /** Differs from this reader's last answer if the database has changed, so IDs may have too. */
  revision(): string {
    return this.#db ? `${this.#db.value('PRAGMA data_version')}/${pruneCount(this.#db)}` : '';
  }

  /** Every call in range, a few thousand at a time, starting with the conversations imported last. */
  *batches({ agent, since = 0, until = Infinity }: CallFilter = {}): Generator<RecordedCall[]> {
    const db = this.#db;
    let last = db?.value<number>('SELECT max(conversation) FROM calls') ?? 0;
    for (; db && last > 0; last -= CONVERSATIONS_AT_ONCE) {
      const range: [number, number] = [last - CONVERSATIONS_AT_ONCE + 1, last];
      const calls = db.read(() => readBatch(db, range, since, until));
      const wanted = agent === undefined ? calls : calls.filter(({ kind }) => kind.agent === agent);
      if (wanted.length > 0) yield wanted;
    }
  }

  /** The JSON text of each ID's arguments; `{}` for those that were lost. */
  argumentsOf(ids: number[]): string[] {
    const rows = this.#db?.rows<[string]>(
      `SELECT coalesce((SELECT text FROM texts WHERE id = wanted.value), '{}') FROM json_each(?) wanted`,
      JSON.stringify(ids),
    );
    return rows?.map(([text]) => text) ?? [];
  }

  close(): void {
    this.#db?.close();
  }
}

function readBatch(
  db: Database,
  range: [number, number],
  since: number,
  until: number,
): RecordedCall[] {
  const kinds = new Map<unknown, CallKind>(
    db
      .rows<[number, string, string | null, CallOutcome, string | null]>(
        'SELECT id, identity, agent, outcome, hook FROM call_shapes',
      )
      .map(([id, identity, agent, outcome, hook]) => [
        id,
        { identity, agent: agent ?? undefined, outcome, hook: hook ?? undefined },
      ]),
  );
  const conversations = new Map<unknown, RecordedCall['conversation']>(
    db
      .rows<[number, string, string | null]>(
        'SELECT id, key, cwd FROM conversations WHERE id BETWEEN ? AND ?',
        ...range,
      )
      .map(([id, key, cwd]) => [id, { id: key, cwd: cwd ?? undefined }]),
  );
  const [lists = []] = db.rows<string[]>(
    `SELECT json_group_array(at), json_group_array(shape), json_group_array(conversation),
       json_group_array(coalesce(full_arguments, -arguments, 0))
     FROM calls WHERE conversation BETWEEN ? AND ? AND at >= ? AND at < ?`,
    ...[...range, since, until],
  );
  const [times = [], shapes = [], owners = [], texts = []] = lists.map((list): number[] =>
    JSON.parse(list),
  );
  const calls: RecordedCall[] = [];
  for (let row = times.length - 1; row >= 0; row--) {
    const kind = kinds.get(shapes[row]);
    const conversation = conversations.get(owners[row]);
    const text = texts[row] ?? 0;
    if (!kind || !conversation) continue;
    calls.push({
      at: times[row] ?? 0,
      kind,
      conversation,
      argumentsId: Math.abs(text),
      replayable: text > 0,
    });
  }
  return calls;
}
