import type { Job } from '#main/platform/workers/protocol.ts';
import { breathe } from '#main/platform/workers/serve.ts';
import { AppError } from '#shared/errors.ts';
import type { ImportResult } from '#shared/receipts/timeline.ts';
import { saveConversation } from '../db/conversations.ts';
import { recordOf } from '../db/record.ts';
import type { Writer } from '../db/writer.ts';
import { parseLine, type ReceiptLine } from './parse-line.ts';
import { readLines } from './read-lines.ts';

const PROBLEMS_LISTED = 10;

function storeLines(writer: Writer, receipts: ReceiptLine[]): number {
  const { db, texts } = writer;
  const conversations = new Map<string, number>();
  return writer.transact(() => {
    for (const receipt of receipts) {
      const { sequence } = receipt;
      const name = `${receipt.conversation.startedAt} ${receipt.conversation.id}`;
      const conversation = conversations.get(name) ?? saveConversation(db, receipt.conversation).id;
      conversations.set(name, conversation);
      // Checked first, so that a second import does not store the texts again either.
      const sql = 'SELECT 1 FROM receipts WHERE conversation = ? AND sequence = ?';
      if (db.value(sql, conversation, sequence)) continue;
      writer.addReceipt(recordOf(receipt, { conversation, sequence }, texts));
    }
  }).receipts;
}

/** Adds the receipts of a JSONL export that are not here yet. A bad line is counted and passed over. */
export async function importReceipts(
  writer: Writer,
  path: string,
  job: Job,
): Promise<ImportResult> {
  if (/\.csv$/i.test(path)) {
    throw new AppError(
      'unknown_format',
      `${path} is CSV, which cannot be imported. Export the receipts as .jsonl.`,
    );
  }
  const result: ImportResult = { added: 0, duplicates: 0, skipped: 0, problems: [] };
  let line = 0;
  for await (const { lines, done, total } of readLines(path)) {
    const receipts: ReceiptLine[] = [];
    for (const parsed of lines.map(parseLine)) {
      line++;
      if (parsed === undefined) continue;
      if (typeof parsed === 'string') {
        result.skipped++;
        if (result.skipped <= PROBLEMS_LISTED) result.problems.push({ line, message: parsed });
      } else receipts.push(parsed);
    }
    const added = storeLines(writer, receipts);
    result.added += added;
    result.duplicates += receipts.length - added;
    job.progress({ done, total, note: 'Bytes read' });
    await breathe(job);
  }
  const [first] = result.problems;
  if (first && result.added + result.duplicates === 0) {
    throw new AppError(
      'not_receipts',
      `${path} holds no receipt that can be read. Line ${first.line}: ${first.message} "hookbench receipts export" writes such files.`,
    );
  }
  return result;
}
