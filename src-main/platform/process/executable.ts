import { access, constants, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Env } from '../app/locations.ts';
import { windowsCandidates, windowsLaunch, type Launch } from './windows.ts';

const DEFAULT_PATH = '/usr/bin:/bin';

function candidates(program: string, env: Env): string[] {
  if (process.platform === 'win32') return windowsCandidates(program, env);
  if (program.includes('/')) return [program];
  return (env.PATH ?? DEFAULT_PATH)
    .split(':')
    .filter(posix.isAbsolute)
    .map((folder) => posix.join(folder, program));
}

async function isExecutable(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/** Where a program is, by looking and not by running anything. */
export async function findExecutable(program: string, env: Env): Promise<string | undefined> {
  for (const path of candidates(program, env)) if (await isExecutable(path)) return path;
  return undefined;
}

/** How this system starts a program that has been found; undefined when its interpreter is missing. */
export async function launchOf(
  path: string,
  args: string[],
  env: Env,
  cwd: string,
): Promise<Launch | undefined> {
  if (process.platform !== 'win32') return { file: path, args };
  return windowsLaunch(path, args, { env, cwd, lookUp: (program) => findExecutable(program, env) });
}
