import type { StoredReceipt } from '#shared/receipts/timeline.ts';
import type { Texts } from './texts.ts';
import type { ReceiptRecord } from './writer.ts';

/** A whole receipt, from a test run or an export, as it is stored at `place`. */
export function recordOf(
  receipt: Omit<StoredReceipt, 'key' | 'conversation' | 'sequence'>,
  place: Pick<ReceiptRecord, 'conversation' | 'sequence'>,
  texts: Texts,
  io?: object,
): ReceiptRecord {
  const { tool } = receipt;
  return {
    conversation: place.conversation,
    sequence: place.sequence,
    at: Math.round(receipt.at),
    durationMs: receipt.durationMs,
    hook: receipt.id,
    event: receipt.event,
    outcome: receipt.outcome,
    code: receipt.code ?? null,
    agent: receipt.agent ?? null,
    tool: tool?.identity ?? null,
    source: receipt.source,
    snapshot: receipt.snapshot ?? null,
    message: texts.idOf(receipt.message),
    reason: texts.idOf(receipt.reason),
    subject: texts.idOf(tool ? JSON.stringify(tool.arguments) : receipt.input),
    call: receipt.call ?? null,
    waiting: null,
    io: io ? texts.addUnsearched(JSON.stringify(io)) : null,
  };
}
