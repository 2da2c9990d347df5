import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renameWithRetry } from '#main/platform/files/atomic-write.ts';
import { concerning, unlessMissing } from '#main/platform/files/describe-error.ts';
import type { ArchivedPackage, Package } from './format/package.ts';
import { listTree } from './format/read-folder.ts';
import { writeFolder } from './format/write-folder.ts';

export const ARTIFACT = 'artifact.rawpkg';

/** Long enough that a stage which Raw is still filling is never taken for an abandoned one. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** Compares piece by piece, so that a second copy of the package is never in memory. */
async function holds(path: string, bytes: Buffer): Promise<boolean> {
  let compared = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    if (!chunk.equals(bytes.subarray(compared, compared + chunk.length))) return false;
    compared += chunk.length;
  }
  return compared === bytes.length;
}

/** Whether the stored copy is exactly this package. */
async function isIntact(store: string, stored: ArchivedPackage): Promise<boolean> {
  const folder = join(store, stored.digest);
  try {
    const content = join(folder, 'content');
    const found = await listTree(content, await readdir(content));
    if (found.size !== stored.files.size) return false;
    for (const [path, executable] of found) {
      const file = stored.files.get(path);
      const sameMode = process.platform === 'win32' || file?.executable === executable;
      if (!file || !sameMode || !(await holds(join(content, path), file.bytes))) return false;
    }
    return await holds(join(folder, ARTIFACT), stored.archive);
  } catch {
    return false;
  }
}

async function removeAbandonedStages(store: string): Promise<void> {
  for (const name of await readdir(store)) {
    const stats = name.startsWith('.stage-') && (await unlessMissing(stat(join(store, name))));
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS)
      await rm(join(store, name), { recursive: true, force: true });
  }
}

/** A digest's folder appears by one rename, so a killed install leaves it whole or absent. */
async function storeOne(store: string, stored: ArchivedPackage, signal?: AbortSignal) {
  if (await isIntact(store, stored)) return;
  await mkdir(store, { recursive: true, mode: 0o700 });
  await removeAbandonedStages(store);
  const stage = join(store, `.stage-${randomUUID()}`);
  const target = join(store, stored.digest);
  try {
    await writeFolder(join(stage, 'content'), stored.files, signal);
    await writeFile(join(stage, ARTIFACT), stored.archive);
    await renameWithRetry(stage, target).catch(async (error: unknown) => {
      if (await isIntact(store, stored)) return; // Another install got there first.
      if (!(await unlessMissing(stat(target)))) throw error;
      // Someone may have edited the stored copy by hand, so it is set aside and not deleted.
      await renameWithRetry(target, join(store, `.changed-${randomUUID()}`));
      await renameWithRetry(stage, target);
    });
  } catch (error) {
    throw concerning(target, error);
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}

/** Stores every dependency and then, unless it is only linked, the package itself. */
export async function storePackage(
  store: string,
  root: Package | ArchivedPackage,
  signal?: AbortSignal,
): Promise<void> {
  for (const dependency of root.dependencies.values())
    await storePackage(store, dependency, signal);
  if ('archive' in root) await storeOne(store, root, signal);
}

/** Whether all that `storePackage` writes is there, unchanged. */
export async function isStored(store: string, root: Package | ArchivedPackage): Promise<boolean> {
  for (const dependency of root.dependencies.values()) {
    if (!(await isStored(store, dependency))) return false;
  }
  return !('archive' in root) || isIntact(store, root);
}
