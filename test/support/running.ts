import { spawnSync } from 'node:child_process';

/** A zombie counts as ended: in a container, nothing may be there to collect it. */
export function isRunning(pid) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout;
  return /^\s*[^Z\s]/.test(state);
}
