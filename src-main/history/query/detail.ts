import { AppError } from '#shared/errors.ts';
import { hasField, isToolEvent } from '#shared/raw/events.ts';
import type { CallOutcome, ReceiptDetail, StoredReceipt } from '#shared/receipts/timeline.ts';
import type { Database } from '../db/database.ts';
import { isAbridged } from '../raw/abridged.ts';
import { readReceipts } from './rows.ts';

export function readOne(db: Database, key: number): StoredReceipt {
  const [receipt] = readReceipts(db, [key]);
  if (receipt) return receipt;
  throw new AppError('not_found', `There is no receipt ${key}. It may have been pruned.`);
}

function isWhole({ event, tool, input }: StoredReceipt): boolean {
  if (hasField(event, 'input')) return input !== undefined;
  if (!isToolEvent(event)) return true;
  return tool?.arguments !== undefined && !isAbridged(tool.identity, tool.arguments);
}

export function readDetail(db: Database, key: number): ReceiptDetail {
  const receipt = readOne(db, key);
  const [io, callOutcome, full] = db.row<[string | null, CallOutcome | null, string | null]>(
    `SELECT (SELECT text FROM texts WHERE id = r.io), s.outcome,
       (SELECT text FROM texts WHERE id = c.full_arguments)
     FROM receipts r
     LEFT JOIN calls c ON c.conversation = r.conversation AND c.sequence = r.call
     LEFT JOIN call_shapes s ON s.id = c.shape
     WHERE r.id = ?`,
    key,
  );
  if (receipt.tool && full) receipt.tool.arguments = JSON.parse(full);
  return {
    ...receipt,
    replayable: callOutcome ? Boolean(full) : isWhole(receipt),
    callOutcome: callOutcome ?? undefined,
    io: io ? JSON.parse(io) : undefined,
  };
}
