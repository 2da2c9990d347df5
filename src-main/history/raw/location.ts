import { readdirSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { RawHome } from '#main/platform/app/locations.ts';

/** Longer than the coarsest clock of a file system. */
const SETTLED_AFTER_MS = 2500;
const STORE_FILE = 'sessions.sqlite';

/** Unlike `existsSync`, it fails where it may not look, and does not call the file missing. */
export function isPresent(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false }) !== undefined;
}

function filesOf(store: string): Stats[] {
  return [store, `${store}-wal`].flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    // Merely reading the database can leave an empty log beside it.
    return stats?.size ? [stats] : [];
  });
}

/** Raw starts a new store for each version of its format. The one in use is the last one written. */
export function rawStorePath({ stateDir }: RawHome): string {
  const folder = join(stateDir, 'stores');
  const writtenAt = (store: string) => Math.max(0, ...filesOf(store).map(({ mtimeMs }) => mtimeMs));
  const [current] = (isPresent(folder) ? readdirSync(folder) : [])
    .filter((name) => /^storage-v\d+$/.test(name))
    .map((name) => join(folder, name, STORE_FILE))
    .filter(isPresent)
    .sort((a, b) => writtenAt(b) - writtenAt(a));
  return current ?? join(stateDir, STORE_FILE);
}

/**
 * Stays the same only while the history does. Null just after a write, since another write within
 * the same tick of the clock would go unseen.
 */
export function fingerprintOf(store: string): string | null {
  const files = filesOf(store);
  if (files.some(({ mtimeMs }) => Math.abs(Date.now() - mtimeMs) < SETTLED_AFTER_MS)) return null;
  return files.map(({ ino, size, mtimeMs }) => `${ino}:${size}:${mtimeMs}`).join();
}
