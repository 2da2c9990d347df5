import { CaseFile } from './case-file.ts';
import { ReceiptLine } from './receipt-line.ts';

/** Schemas of files that we read, compiled into `virtual:validators/documents`. */
export const documents = { caseFile: CaseFile, receiptLine: ReceiptLine };
