import type { Outcome } from '#shared/hooks/receipt.ts';
import type { CallOutcome, Source } from '#shared/receipts/timeline.ts';
import { blockOf, refreshBlock } from './blocks.ts';
import { BulkInsert } from './bulk-insert.ts';
import type { Database } from './database.ts';
import { Dictionary } from './dictionary.ts';
import { checkedVersion } from './open.ts';
import { Texts } from './texts.ts';

/** The fields that many receipts have in common, which are stored once. */
export interface ReceiptShape {
  hook: string;
  event: string;
  outcome: Outcome;
  code: string | null;
  agent: string | null;
  tool: string | null;
  source: Source;
  snapshot: string | null;
}

/** A receipt as it is stored; see the schema. Its texts are IDs from `Writer.texts`. */
export interface ReceiptRecord extends ReceiptShape {
  conversation: number;
  sequence: number;
  at: number;
  durationMs: number;
  message: number | null;
  reason: number | null;
  subject: number | null;
  call: number | null;
  waiting: string | null;
  io: number | null;
}

export interface CallRecord {
  conversation: number;
  sequence: number;
  at: number;
  identity: string;
  agent: string | null;
  outcome: CallOutcome;
  hook: string | null;
  callId: string;
  arguments: number | null;
  fullArguments: number | null;
  waiting: string | null;
}

export interface Added {
  receipts: number;
  calls: number;
}

const names = (list: string) => list.split(' ');

/** Goes up when rows are deleted, after which cached IDs may be out of date. */
export function pruneCount(db: Database): number {
  return db.value<number>("SELECT value FROM meta WHERE key = 'prunes'") ?? 0;
}

/** The one way to add receipts and calls. It keeps `latest` and `blocks` in step with them. */
export class Writer {
  readonly texts: Texts;
  readonly #shapes: Dictionary;
  readonly #callShapes: Dictionary;
  readonly #receipts: BulkInsert;
  readonly #calls: BulkInsert;
  readonly #latest = new Map<string, ReceiptRecord>();
  readonly #changedBlocks = new Set<number>();
  #prunes?: number;

  constructor(readonly db: Database) {
    this.texts = new Texts(db);
    this.#shapes = new Dictionary(
      db,
      'shapes',
      names('hook event outcome code agent tool source snapshot'),
    );
    this.#callShapes = new Dictionary(db, 'call_shapes', names('identity agent outcome hook'));
    this.#receipts = new BulkInsert(
      db,
      'receipts',
      names('conversation sequence at duration_ms shape message reason subject call waiting io'),
    );
    this.#calls = new BulkInsert(
      db,
      'calls',
      names('conversation sequence at shape call_id arguments full_arguments waiting'),
    );
  }

  /** Every other method is for use inside `work`, whose rows cannot be read back until it ends. */
  transact(work: () => void): Added {
    try {
      return this.db.write(() => {
        // A newer Hookbench may have upgraded the file since it was opened.
        checkedVersion(this.db);
        const prunes = pruneCount(this.db);
        if (prunes !== this.#prunes) this.#forget();
        this.#prunes = prunes;
        const lastId = this.#lastReceiptId();
        work();
        return this.#finish(lastId);
      });
    } catch (error) {
      this.#forget();
      throw error;
    }
  }

  addReceipt(receipt: ReceiptRecord): void {
    const { conversation, sequence, at, message, reason, subject, call, waiting, io } = receipt;
    const duration = Math.round(receipt.durationMs);
    const shape = this.#shapeOf(receipt);
    this.#receipts.add(
      conversation,
      sequence,
      at,
      duration,
      shape,
      message,
      reason,
      subject,
      call,
      waiting,
      io,
    );
    if (at >= (this.#latest.get(receipt.hook)?.at ?? 0)) this.#latest.set(receipt.hook, receipt);
  }

  /** Stores what was learnt about a receipt after it was added. */
  updateReceipt(receipt: ReceiptRecord): void {
    const { reason, subject, call, waiting, conversation, sequence } = receipt;
    const id = this.db.value<number>(
      `UPDATE receipts SET shape = ?, reason = ?, subject = ?, call = ?, waiting = ?
       WHERE conversation = ? AND sequence = ? RETURNING id`,
      ...[this.#shapeOf(receipt), reason, subject, call, waiting, conversation, sequence],
    );
    if (id) this.#changedBlocks.add(blockOf(id));
  }

  addCall(call: CallRecord): void {
    const { conversation, sequence, at, callId, fullArguments, waiting } = call;
    const shape = this.#callShapeOf(call);
    this.#calls.add(
      conversation,
      sequence,
      at,
      shape,
      callId,
      call.arguments,
      fullArguments,
      waiting,
    );
  }

  updateCall(call: CallRecord): void {
    const { fullArguments, waiting, conversation, sequence } = call;
    this.db.run(
      'UPDATE calls SET shape = ?, full_arguments = ?, waiting = ? WHERE conversation = ? AND sequence = ?',
      ...[this.#callShapeOf(call), fullArguments, waiting, conversation, sequence],
    );
  }

  #shapeOf({ hook, event, outcome, code, agent, tool, source, snapshot }: ReceiptRecord): number {
    return this.#shapes.idOf(hook, event, outcome, code, agent, tool, source, snapshot);
  }

  #callShapeOf({ identity, agent, outcome, hook }: CallRecord): number {
    return this.#callShapes.idOf(identity, agent, outcome, hook);
  }

  #lastReceiptId(): number {
    return this.db.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'receipts'") ?? 0;
  }

  #finish(previousLastId: number): Added {
    this.texts.finish();
    const added = { receipts: this.#receipts.finish(), calls: this.#calls.finish() };
    const newest = blockOf(this.#lastReceiptId());
    if (added.receipts > 0) {
      for (let block = blockOf(previousLastId); block <= newest; block++)
        this.#changedBlocks.add(block);
    }
    for (const block of this.#changedBlocks) refreshBlock(this.db, block, newest);
    for (const { hook, at, conversation, sequence } of this.#latest.values()) {
      this.db.run(
        `INSERT INTO latest VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET at = excluded.at, conversation = excluded.conversation, sequence = excluded.sequence
         WHERE excluded.at >= at`,
        ...[hook, at, conversation, sequence],
      );
    }
    this.#changedBlocks.clear();
    this.#latest.clear();
    return added;
  }

  #forget(): void {
    for (const cache of [this.texts, this.#shapes, this.#callShapes]) cache.forget();
    this.#receipts.discard();
    this.#calls.discard();
    this.#changedBlocks.clear();
    this.#latest.clear();
  }
}
