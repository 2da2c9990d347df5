import type { Database, SqlValue } from './database.ts';

const ROWS_AT_ONCE = 64;

/** Inserts many rows with each statement, since a call into SQLite costs more than a row does. */
export class BulkInsert {
  readonly #width: number;
  readonly #one: string;
  readonly #many: string;
  #values: SqlValue[] = [];
  #inserted = 0;

  /** A row whose key is taken is left out. */
  constructor(
    private readonly db: Database,
    table: string,
    columns: string[],
  ) {
    const row = `(${columns.map(() => '?').join()})`;
    const start = `INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES `;
    this.#width = columns.length;
    this.#one = start + row;
    this.#many = start + Array(ROWS_AT_ONCE).fill(row).join();
  }

  add(...row: SqlValue[]): void {
    this.#values.push(...row);
    if (this.#values.length < this.#width * ROWS_AT_ONCE) return;
    this.#inserted += this.db.run(this.#many, ...this.#values);
    this.#values = [];
  }

  /** Writes the rest, and returns how many rows were new since the last time. */
  finish(): number {
    let inserted = this.#inserted;
    for (let start = 0; start < this.#values.length; start += this.#width) {
      inserted += this.db.run(this.#one, ...this.#values.slice(start, start + this.#width));
    }
    this.discard();
    return inserted;
  }

  discard(): void {
    this.#values = [];
    this.#inserted = 0;
  }
}
