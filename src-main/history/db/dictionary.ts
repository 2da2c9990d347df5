import type { Database } from './database.ts';

type Node = { id?: number; next: Map<string | null, Node> };

/** Gives each distinct combination of a table's columns one row, and remembers its ID. */
export class Dictionary {
  readonly #find: string;
  readonly #add: string;
  #root: Node = { next: new Map() };

  constructor(
    private readonly db: Database,
    table: string,
    columns: string[],
  ) {
    this.#find = `SELECT id FROM ${table} WHERE ${columns.map((name) => `${name} IS ?`).join(' AND ')}`;
    this.#add = `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
  }

  idOf(...values: (string | null)[]): number {
    let node = this.#root;
    for (const value of values) {
      let next = node.next.get(value);
      if (!next) {
        next = { next: new Map() };
        node.next.set(value, next);
      }
      node = next;
    }
    node.id ??=
      this.db.value<number>(this.#find, ...values) ?? this.db.insert(this.#add, ...values);
    return node.id;
  }

  forget(): void {
    this.#root = { next: new Map() };
  }
}
