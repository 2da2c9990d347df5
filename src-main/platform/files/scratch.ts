import { randomUUID } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isAlive } from './lock.ts';

const OWN_SCRATCH = /^\.raw-(?:write|create|delete)-hookbench-(\d+)-/;

/** Removes what a killed Hookbench left in a folder, which may hold a config's keys. */
export async function clearStaleScratch(folder: string): Promise<void> {
  // Tidying must never fail the work that follows it.
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = OWN_SCRATCH.exec(name)?.[1];
    if (pid && !isAlive(Number(pid)))
      await rm(join(folder, name), { recursive: true, force: true }).catch(() => {});
  }
}

/** A path for temporary use that Raw's listings hide, and that tells ours from Raw's own. */
export async function scratchPath(
  folder: string,
  use: 'write' | 'create' | 'delete',
): Promise<string> {
  await clearStaleScratch(folder);
  return join(folder, `.raw-${use}-hookbench-${process.pid}-${randomUUID()}`);
}
