import { join } from 'node:path';
import type { Env } from '#main/platform/app/locations.ts';
import { ownFile } from '#main/raw/hooks/manifest-rules.ts';
import { findExecutable } from '#main/platform/process/executable.ts';
import { windowsLaunch, type Launch } from '#main/platform/process/windows.ts';
import type { Snapshot } from './snapshots/store.ts';
import type { PlannedHook } from './plan.ts';

/** A hook that is ready to start from its snapshot. */
export interface ReadyHook extends PlannedHook {
  snapshot: Snapshot;
  /** Absent on Windows when the program or its interpreter is not installed. */
  launch?: Launch;
  env: Env;
}

export async function makeReady(
  hook: PlannedHook & { snapshot: Snapshot },
  env: Env,
): Promise<ReadyHook> {
  const inSnapshot = (word: string) => {
    const path = ownFile(word);
    return path === undefined ? undefined : join(hook.snapshot.folder, path);
  };
  const { command } = hook.manifest;
  const args = hook.manifest.args.map((argument) => inSnapshot(argument) ?? argument);
  const own = inSnapshot(command);
  const executable = own ?? hook.executable;
  // Elsewhere the system looks a bare name up at each start, as it does for Raw.
  if (process.platform !== 'win32')
    return { ...hook, executable, launch: { file: own ?? command, args }, env };
  const launch =
    executable === undefined
      ? undefined
      : await windowsLaunch(executable, args, env, (program) => findExecutable(program, env));
  return { ...hook, executable: launch?.file, launch, env };
}
