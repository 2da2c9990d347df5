import { dirname } from 'node:path';
import { AppError, messageOf } from '#shared/errors.ts';
import { valueAt } from '#shared/json.ts';

const RESULT_CODES: Record<number, string> = {
  3: 'read_only',
  5: 'busy',
  8: 'read_only',
  10: 'io',
  11: 'damaged',
  13: 'full',
  14: 'read_only',
  26: 'damaged',
};

/** The kind of trouble that SQLite reported, if it is one that a user can do something about. */
export function sqliteTrouble(error: unknown): string | undefined {
  const code = valueAt(error, 'errcode');
  return typeof code === 'number' ? RESULT_CODES[code & 0xff] : undefined;
}

export function damaged(path: string, cause: string): AppError {
  return new AppError(
    'database_damaged',
    `${path} is damaged (${cause}) and was left as it is. Restore it from a backup, or move it and its -wal file away and import again.`,
  );
}

/** Puts a failure of our own database into words; anything else is returned as it is. */
export function explainDatabaseError(error: unknown, path: string): unknown {
  switch (sqliteTrouble(error)) {
    case 'damaged':
      return damaged(path, messageOf(error));
    case 'full':
      return new AppError(
        'disk_full',
        `The disk is full, so ${path} could not grow. What it held is intact. Free some space and try again.`,
      );
    case 'io':
      return new AppError(
        'database_io',
        `${path} could not be read or written; the disk may be full or failing. What it held is intact. Check the disk and try again.`,
      );
    case 'read_only':
      return new AppError(
        'read_only',
        `${path} cannot be opened for writing, so nothing was changed. Make it and ${dirname(path)} writable and try again.`,
      );
    case 'busy':
      return new AppError('busy', `Another program is holding ${path}. Try again in a moment.`);
    default:
      return error;
  }
}
