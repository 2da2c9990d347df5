import { createHash, randomUUID } from 'node:crypto';
import { chmod, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { renameWithRetry } from '#main/platform/files/atomic-write.ts';
import { concerning } from '#main/platform/files/describe-error.ts';
import { freezeFolder, type HookFiles } from '#main/raw/hooks/hook-files.ts';

/** The names of snapshots, and of copies that were cut short. */
export const OUR_FOLDER = /^([0-9a-f]{64}(-\d+)?|\.stage-.*)$/;

/** A hash of paths, modes and bytes. */
export async function hashFiles(files: HookFiles): Promise<string> {
  const hash = createHash('sha256');
  for (const [path, { mode }] of [...files.entries].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const bytes = await files.read(path);
    hash.update(`${path}\0${mode & 0o777}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest('hex');
}

/** A hook can write into its own snapshot, so a stored one is trusted only if its hash is unchanged. */
async function isIntact(folder: string, hash: string): Promise<boolean> {
  const stored = await freezeFolder(folder).catch(() => undefined);
  return stored !== undefined && !stored.problem && (await hashFiles(stored)) === hash;
}

async function replaceFolder(folder: string, files: HookFiles): Promise<void> {
  const stage = join(dirname(folder), `.stage-${randomUUID()}`);
  try {
    for (const [path, { mode }] of files.entries) {
      const target = join(stage, path);
      await mkdir(dirname(target), { recursive: true });
      await writeFile(target, await files.read(path));
      await chmod(target, mode & 0o777);
    }
    await rm(folder, { recursive: true, force: true });
    await renameWithRetry(stage, folder);
  } catch (error) {
    await rm(stage, { recursive: true, force: true });
    throw concerning(folder, error);
  }
}

/**
 * Gives the name of a folder in `root` that holds exactly these files: their hash, with a number added
 * while a running hook uses a copy that it has written into. The caller holds the snapshots' lock.
 */
export async function storeSnapshot(
  root: string,
  hash: string,
  files: HookFiles,
  inUse: Set<string>,
): Promise<string> {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? hash : `${hash}-${copy}`;
    if (await isIntact(join(root, name), hash)) return name;
    if (inUse.has(name)) continue;
    await replaceFolder(join(root, name), files);
    return name;
  }
}
