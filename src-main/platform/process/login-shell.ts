import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Env } from '../app/locations.ts';

/** Tells the window that the command line started it, so its environment is already the right one. */
export const KEEP_ENV_FLAG = '--keep-env';

const PATIENCE_MS = 10_000;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
/** These describe the shell that was asked, not the user's set-up. */
const SHELL_STATE = new Set(['_', 'PWD', 'OLDPWD', 'SHLVL']);

/** The variables that a login shell exports; undefined if its profile fails or never ends. */
function loginShellEnv(own: Env): Env | undefined {
  // A profile may print anything, and only NUL cannot occur in a value.
  const marker = randomUUID();
  const script = `echo ${marker}; /usr/bin/env -0 && echo ${marker}`;
  const { stdout } = spawnSync(own.SHELL || '/bin/sh', ['-i', '-l', '-c', script], {
    env: own,
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: PATIENCE_MS,
    // An interactive shell ignores SIGTERM.
    killSignal: 'SIGKILL',
  });
  // There is no output at all when the shell could not start.
  const [, listing, after] = (stdout ?? '').split(`${marker}\n`);
  if (listing === undefined || after === undefined) return undefined;
  const variables = listing.split('\0').flatMap((entry) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(entry) ?? [];
    return name === undefined || SHELL_STATE.has(name) ? [] : [[name, value] as const];
  });
  return Object.fromEntries(variables);
}

/**
 * The environment that a command typed in a terminal would have. A launch from a terminal has it
 * already, and running the profile again would undo a virtual environment. A dock or menu gives a
 * bare one, except on Windows.
 */
export function terminalEnv(own: Env): Env {
  const fromTerminal = Boolean(own.TERM) && own.TERM !== 'dumb';
  if (fromTerminal || process.platform === 'win32') return own;
  return loginShellEnv(own) ?? own;
}
