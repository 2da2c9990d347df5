import validators from 'virtual:validators/documents';
import { valueAt } from '#shared/json.ts';
import { RECEIPT_LINE_VERSION, type StoredReceipt } from '#shared/receipts/timeline.ts';

export type ReceiptLine = Omit<StoredReceipt, 'key'>;

/** The receipt on one line of an export, or a sentence saying why there is none. */
export function parseLine(text: string): ReceiptLine | string {
  let line: unknown;
  try {
    line = JSON.parse(text);
  } catch {
    if (text.includes('\0')) return 'It is not UTF-8 text. Save the file as UTF-8, uncompressed.';
    return text.startsWith('{')
      ? 'It is not valid JSON; it may have been cut off.'
      : 'It is not a JSON object. Each line must be one receipt.';
  }
  const version = valueAt(line, 'version');
  if (typeof version === 'number' && version > RECEIPT_LINE_VERSION) {
    return `It was written by a newer Hookbench (format ${version}). Update Hookbench to read it.`;
  }
  const validate = validators.receiptLine;
  if (validate(line)) return line;
  const [problem] = validate.errors ?? [];
  const field = problem?.instancePath.slice(1).replaceAll('/', '.');
  return `${field ? `"${field}"` : 'It'} ${problem?.message}.`;
}
