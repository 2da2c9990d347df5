import { spawn, spawnSync } from 'node:child_process';
import { windowsTreeKill } from './windows.ts';

/** The process groups of hooks that have not finished. */
export const runningGroups = new Set<number>();

/** Signals a hook's whole group, and says whether any of it was there. Signal 0 only asks. */
export function signalGroup(
  pid: number,
  signal: 'SIGTERM' | 'SIGKILL' | 0,
  start: typeof spawn | typeof spawnSync = spawn,
): boolean {
  if (process.platform === 'win32') {
    if (signal === 0) return false;
    const { file, args } = windowsTreeKill(pid, process.env);
    const started = start(file, args, { stdio: 'ignore', windowsHide: true });
    if ('on' in started) started.on('error', () => {});
    return true;
  }
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

// The last resort when we exit without closing in order, as after an uncaught error.
process.on('exit', () => {
  for (const pid of runningGroups) signalGroup(pid, 'SIGKILL', spawnSync);
});
