import type { Database } from '../db/database.ts';
import type { CallRecord, ReceiptRecord } from '../db/writer.ts';

/** How many rows back a result is looked for. It bounds the cost of following a long conversation. */
const LOOK_BACK = 20_000;
/** The model's messages are saved within a step of the call. */
const REBUILD_LOOK_BACK = 500;

/** A call, with the parsed arguments from which the rest may yet be rebuilt. */
export interface OpenCall extends CallRecord {
  shown: unknown;
}

/** What an earlier sync stored and later rows may complete. */
export interface Unfinished {
  receipts: ReceiptRecord[];
  calls: OpenCall[];
}

export function readUnfinished(db: Database, conversation: number, syncedTo: number): Unfinished {
  if (syncedTo === 0) return { receipts: [], calls: [] };
  const receipts = db.json<ReceiptRecord[]>(
    `SELECT json_group_array(json_object('conversation', conversation, 'sequence', sequence, 'at', at,
       'durationMs', duration_ms, 'hook', hook, 'event', event, 'outcome', outcome, 'code', code,
       'agent', agent, 'tool', tool, 'source', source, 'snapshot', snapshot, 'message', message,
       'reason', reason, 'subject', subject, 'call', call, 'waiting', waiting, 'io', io)
       ORDER BY sequence)
     FROM receipts CROSS JOIN shapes ON shapes.id = shape
     WHERE conversation = ? AND sequence > ? AND waiting NOT NULL`,
    conversation,
    syncedTo - LOOK_BACK,
  );
  const calls = db.json<OpenCall[]>(
    `SELECT json_group_array(json_object('conversation', conversation, 'sequence', sequence, 'at', at,
       'identity', identity, 'agent', agent, 'outcome', outcome, 'hook', hook, 'callId', call_id,
       'arguments', arguments, 'fullArguments', full_arguments, 'waiting', waiting,
       'shown', json((SELECT text FROM texts WHERE id = arguments))) ORDER BY sequence)
     FROM calls CROSS JOIN call_shapes ON call_shapes.id = shape
     WHERE conversation = ? AND sequence > ?
       AND (waiting NOT NULL OR (full_arguments IS NULL AND sequence > ?))`,
    conversation,
    syncedTo - LOOK_BACK,
    syncedTo - REBUILD_LOOK_BACK,
  );
  return { receipts, calls };
}
