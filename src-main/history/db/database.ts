import { pathToFileURL } from 'node:url';
import {
  DatabaseSync,
  type DatabaseSyncInstance,
  type StatementSyncInstance,
} from '@photostructure/sqlite';

const BUSY_TIMEOUT_MS = 15_000;

export type SqlValue = string | number | Uint8Array | null;

/** A SQLite connection that prepares each statement once. Rows are arrays. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  /** `immutable` reads the file alone, with no lock and no log, so nothing may be writing to it. */
  constructor(
    readonly path: string,
    { readOnly = false, immutable = false } = {},
  ) {
    const location = immutable ? new URL('?immutable=1', pathToFileURL(path)) : path;
    this.#connection = new DatabaseSync(location, { readOnly, timeout: BUSY_TIMEOUT_MS });
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.#prepare(sql).run(...values).changes;
  }

  /** Returns the new row's ID. */
  insert(sql: string, ...values: SqlValue[]): number {
    return Number(this.#prepare(sql).run(...values).lastInsertRowid);
  }

  rows<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepare(sql).all(...values);
  }

  /** The first row, or an empty list if there is none. */
  row<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row | [] {
    return this.rows<Row>(sql, ...values)[0] ?? [];
  }

  iterate<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Iterable<Row> {
    return this.#prepare(sql).iterate(...values);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SqlValue[]): Value | undefined {
    return this.row<[Value]>(sql, ...values)[0] ?? undefined;
  }

  /** Parses a result that SQLite built as JSON, which is far quicker to fetch than many rows. */
  json<Value>(sql: string, ...values: SqlValue[]): Value {
    return JSON.parse(this.value<string>(sql, ...values) ?? 'null');
  }

  /** Differs from the last answer when another connection has written. */
  revision(): number | undefined {
    return this.value('PRAGMA data_version');
  }

  /** Everything that `work` reads is from one moment. */
  read<Result>(work: () => Result): Result {
    return this.#connection.isTransaction ? work() : this.#transact('BEGIN', work);
  }

  /** Everything that `work` writes is kept, or none of it. */
  write<Result>(work: () => Result): Result {
    return this.#transact('BEGIN IMMEDIATE', work);
  }

  close(): void {
    this.#connection.close();
  }

  #transact<Result>(begin: string, work: () => Result): Result {
    this.run(begin);
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      // After some failures, such as a full disk, SQLite has rolled back already.
      if (this.#connection.isTransaction) this.exec('ROLLBACK');
      throw error;
    }
  }

  #prepare(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#connection.prepare(sql);
      statement.setReturnArrays(true);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
