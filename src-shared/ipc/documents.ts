import { CaseFile } from './case-file.ts';

/** Schemas of files that we read, compiled into `virtual:validators/documents`. */
export const documents = { caseFile: CaseFile };
