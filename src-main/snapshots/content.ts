import { createHash, randomUUID } from 'node:crypto';
import { chmod, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { renameWithRetry } from '#main/files/atomic-write.ts';
import { freezeFolder, type HookFiles } from '#main/library/hook-files.ts';

export const STAGE_PREFIX = '.stage-';

/** A hash of paths, modes and bytes. */
export async function hashFiles(files: HookFiles): Promise<string> {
  const hash = createHash('sha256');
  for (const [path, { mode }] of [...files.entries].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const bytes = await files.read(path);
    hash.update(`${path}\0${mode & 0o777}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest('hex');
}

/** A hook can write into its own snapshot, so a stored one is trusted only if it still hashes right. */
async function isIntact(folder: string, hash: string): Promise<boolean> {
  const stored = await freezeFolder(folder).catch(() => undefined);
  return stored !== undefined && !stored.problem && (await hashFiles(stored)) === hash;
}

/** Makes `root/hash` hold exactly these files. The caller holds the snapshots' lock. */
export async function materialise(root: string, hash: string, files: HookFiles): Promise<void> {
  const folder = join(root, hash);
  if (await isIntact(folder, hash)) return;
  const stage = join(root, STAGE_PREFIX + randomUUID());
  for (const [path, { mode }] of files.entries) {
    const target = join(stage, path);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, await files.read(path));
    await chmod(target, mode & 0o777);
  }
  await rm(folder, { recursive: true, force: true });
  await renameWithRetry(stage, folder);
}
