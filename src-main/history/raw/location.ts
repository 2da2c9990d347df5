import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { RawHome } from '#main/platform/app/locations.ts';

/** Longer than the coarsest clock of a file system. */
const SETTLED_AFTER_MS = 2500;

export function rawStorePath({ stateDir }: RawHome): string {
  const current = join(stateDir, 'stores', 'storage-v6', 'sessions.sqlite');
  return existsSync(current) ? current : join(stateDir, 'sessions.sqlite');
}

/**
 * Stays the same only while the history does. Null just after a write, since another write within
 * the same tick of the clock would go unseen.
 */
export function fingerprintOf(store: string): string | null {
  const files = [store, `${store}-wal`].flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    // Merely reading the database can leave an empty log beside it.
    return stats?.size ? [stats] : [];
  });
  if (files.some(({ mtimeMs }) => Math.abs(Date.now() - mtimeMs) < SETTLED_AFTER_MS)) return null;
  return files.map(({ ino, size, mtimeMs }) => `${ino}:${size}:${mtimeMs}`).join();
}
