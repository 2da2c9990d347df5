import { AppError, messageOf } from '#shared/errors.ts';
import type { Conversation } from '#shared/receipts/timeline.ts';
import { Database } from '../db/database.ts';
import { sqliteTrouble } from '../db/errors.ts';
import { KINDS, readEntry, type Entry } from './entries.ts';
import { decodePayload } from './payloads.ts';

const KNOWN_VERSIONS = [5, 6];
const NEEDED_COLUMNS = {
  history: ['session_id', 'sequence', 'created_at', 'kind', 'payload_json'],
  sessions: ['id', 'workspace_id', 'title', 'created_at', 'agent_name', 'config_path'],
  workspaces: ['id', 'canonical_path'],
};

const SESSIONS = `
  SELECT json_group_array(json_array(s.id, s.created_at, s.title, w.canonical_path, s.config_path,
    s.agent_name, (SELECT max(sequence) FROM history WHERE session_id = s.id)))
  FROM sessions s LEFT JOIN workspaces w ON w.id = s.workspace_id`;

const ROWS_AT_ONCE = 256;

/** Many rows as a few lists, because each value that crosses from SQLite costs more than parsing it. */
const ROWS = `
  SELECT json_group_array(sequence), json_group_array(iif(typeof(created_at) = 'blob', NULL, created_at)),
    json_group_array(known), json_group_array(octet_length(payload_json)),
    CAST(group_concat(payload_json, '') AS BLOB)
  FROM (
    SELECT sequence, created_at, payload_json,
      CASE kind ${KINDS.map((kind, index) => `WHEN '${kind}' THEN ${index}`).join(' ')} END AS known
    FROM history WHERE session_id = ? AND sequence > ? AND sequence <= ? AND known NOT NULL
    ORDER BY sequence LIMIT ${ROWS_AT_ONCE})`;

export interface Session extends Conversation {
  agent: string | null;
  /** The highest sequence that it has. */
  head: number;
}

/** Consecutive rows of one conversation. */
export interface Page {
  entries: Entry[];
  /** The sequences of rows that could not be read. */
  unreadable: number[];
  /** The sequence up to which the conversation has now been read. */
  end: number;
  /** Roughly the characters that were read. */
  size: number;
}

type Nullable = string | null;

/** Raw's history, read-only. No method leaves a transaction open, so Raw is never held up. */
export class RawStore {
  readonly warnings: string[] = [];
  readonly #db: Database;
  #hasContext?: boolean;

  constructor(readonly path: string) {
    this.#db = this.#withRawErrors(() => new Database(path, { readOnly: true }));
    try {
      this.#withRawErrors(() => this.#checkFormat());
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Oldest first. */
  sessions(): Session[] {
    type Row = [string, number | null, Nullable, Nullable, Nullable, Nullable, number | null];
    return this.#withRawErrors(() => this.#db.json<Row[]>(SESSIONS))
      .map(([id, startedAt, title, cwd, configPath, agent, head]) => ({
        id,
        startedAt: startedAt ?? 0,
        title: title ?? undefined,
        cwd: cwd ?? undefined,
        configPath: configPath ?? undefined,
        agent,
        head: head ?? 0,
      }))
      .sort((a, b) => a.startedAt - b.startedAt);
  }

  /** Reads on from the sequence `after`, stopping once about `budget` characters have been read. */
  read({ id, head }: Session, after: number, budget: number): Page {
    const page: Page = { entries: [], unreadable: [], end: head, size: 0 };
    for (;;) {
      const { sequences, times, kinds, texts } = this.#rows(id, after, head);
      for (const [row, sequence] of sequences.entries()) {
        const text = texts[row] ?? '';
        const payload = decodePayload(this.#db, text);
        const entry = readEntry(
          sequence,
          times[row],
          KINDS[kinds[row] ?? 0] ?? 'hook_event',
          payload,
        );
        if (entry) page.entries.push(entry);
        else page.unreadable.push(sequence);
        page.size += text[0] === '@' ? (JSON.stringify(payload) ?? text).length : text.length;
        if (page.size >= budget) return { ...page, end: sequence };
        after = sequence;
      }
      if (sequences.length < ROWS_AT_ONCE) return page;
    }
  }

  /** The messages that the model still sees which may hold a call's arguments. */
  context({ id }: Session): unknown[] {
    return this.#withRawErrors(() => {
      this.#hasContext ??= this.#columnsOf('model_context').length > 0;
      if (!this.#hasContext) return [];
      return this.#db
        .rows<[string]>(
          `SELECT payload_json FROM model_context
           WHERE session_id = ? AND (payload_json LIKE '@%' OR instr(payload_json, '"arguments"'))
           ORDER BY position`,
          id,
        )
        .map(([text]) => decodePayload(this.#db, text));
    });
  }

  close(): void {
    this.#db.close();
  }

  #rows(id: string, after: number, head: number) {
    type Lists = [string, string, string, string, Uint8Array | null];
    const [[sequences, times, kinds, lengths, payloads] = ['[]', '[]', '[]', '[]', null]] =
      this.#withRawErrors(() => this.#db.rows<Lists>(ROWS, id, after, head));
    const bytes = Buffer.from(payloads ?? []);
    const texts: string[] = [];
    let start = 0;
    for (const length of JSON.parse(lengths) as number[]) {
      texts.push(bytes.toString('utf8', start, start + length));
      start += length;
    }
    return {
      sequences: JSON.parse(sequences) as number[],
      times: JSON.parse(times) as unknown[],
      kinds: JSON.parse(kinds) as number[],
      texts,
    };
  }

  #columnsOf(table: string): string[] {
    return this.#db.json('SELECT json_group_array(name) FROM pragma_table_info(?)', table);
  }

  #checkFormat(): void {
    const version = this.#db.value<number>('PRAGMA user_version') ?? 0;
    for (const [table, needed] of Object.entries(NEEDED_COLUMNS)) {
      const present = this.#columnsOf(table);
      const missing = needed.find((column) => !present.includes(column));
      if (!missing) continue;
      throw new AppError(
        'history_unsupported',
        `${this.path} has format version ${version} and no column ${table}.${missing}, so it cannot be read. Hookbench knows versions ${KNOWN_VERSIONS.join(' and ')} of Raw's history: check the path, or update Hookbench.`,
      );
    }
    if (KNOWN_VERSIONS.includes(version)) return;
    this.warnings.push(
      `Raw's history has format version ${version}, which is new to Hookbench. It has the columns of version 6, so it was read as that.`,
    );
  }

  /** Reports a failure as one of Raw's history, so that it is not blamed on our database. */
  #withRawErrors<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof AppError) throw error;
      const advice =
        sqliteTrouble(error) === 'busy'
          ? 'Try again in a moment.'
          : "Check that it is Raw's sessions.sqlite and that you may read it and its folder.";
      throw new AppError(
        'history_unreadable',
        `${this.path} could not be read as Raw's history (${messageOf(error)}). ${advice}`,
      );
    }
  }
}
