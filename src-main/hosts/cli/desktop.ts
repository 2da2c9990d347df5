import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '#main/platform/app/locations.ts';

/** An Electron that fails sooner than this never showed its window. */
const START_MS = 10_000;

export function hasDisplay(env: Env): boolean {
  if (process.platform === 'darwin' || process.platform === 'win32') return true;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Electron's executable in a checkout. Importing the package to ask would start a download. */
export function installedElectron(root: string): string | undefined {
  const folder = join(root, 'node_modules', 'electron');
  const pointer = join(folder, 'path.txt');
  return existsSync(pointer) ? join(folder, 'dist', readFileSync(pointer, 'utf8')) : undefined;
}

/** Shows the window until it is closed, or says why there can be none. */
export async function runWindow(
  root: string,
  args: string[],
  { ELECTRON_RUN_AS_NODE: _setByEditors, ...env }: Env,
  signal: AbortSignal,
): Promise<{ exitCode: number } | { obstacle: string }> {
  if (!hasDisplay(env)) return { obstacle: 'There is no display' };
  const executable = installedElectron(root);
  if (!executable) return { obstacle: 'Electron is not available here' };
  const started = Date.now();
  const child = spawn(executable, [root, ...args], { env, stdio: 'inherit' });
  signal.addEventListener('abort', () => child.kill());
  const [status] = await once(child, 'exit').catch(() => [null]);
  if (status === 0 || signal.aborted) return { exitCode: 0 };
  return Date.now() - started < START_MS
    ? { obstacle: 'Electron could not start' }
    : { exitCode: 1 };
}
