import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '../app/locations.ts';

const PATIENCE_MS = 10_000;

/** What a terminal would have. An app started from a dock or menu gets a bare PATH instead. */
export async function loginShellEnv(own: Env): Promise<Env> {
  const { shellEnv } = await import('shell-env');
  // A profile that fails, or waits for input, must not keep hooks from running at all.
  const fromShell = await Promise.race([
    shellEnv(own.SHELL).catch(() => ({})),
    sleep(PATIENCE_MS, {}, { ref: false }),
  ]);
  return { ...own, ...fromShell };
}
