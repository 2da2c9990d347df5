import { cp, lstat, mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { renameWithRetry } from '#main/platform/files/atomic-write.ts';
import { errorCode, unlessMissing } from '#main/platform/files/describe-error.ts';
import { scratchPath } from '#main/platform/files/scratch.ts';

/** Builds something under a hidden name beside `target`, so that it appears whole or not at all. */
export async function stageInto(
  target: string,
  build: (stage: string) => Promise<void>,
): Promise<void> {
  const stage = await scratchPath(dirname(target), 'create');
  try {
    await build(stage);
    await renameWithRetry(stage, target);
  } catch (error) {
    await rm(stage, { recursive: true, force: true });
    throw Object.assign(error as Error, { path: target });
  }
}

/** Moves a file, link or folder. Between disks, the original goes only once its copy is complete. */
export async function move(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  try {
    return await renameWithRetry(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
  }
  await stageInto(to, (stage) =>
    cp(from, stage, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true }),
  );
  const original = await scratchPath(dirname(from), 'delete');
  await renameWithRetry(from, original).catch(async (error: unknown) => {
    await rm(to, { recursive: true });
    throw error;
  });
  await rm(original, { recursive: true });
}

/** Moves a hook's draft or versions, replacing any left by an earlier hook of the same name. */
export async function moveRecords(from: string, to: string): Promise<void> {
  if (!(await unlessMissing(lstat(from)))) return;
  await rm(to, { recursive: true, force: true });
  await move(from, to);
}
