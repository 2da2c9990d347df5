import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, cp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { App } from '#main/app/app.ts';
import { sampleWorkspace } from '#main/app/workspace.ts';
import { renameWithRetry } from '#main/files/atomic-write.ts';
import { withLock } from '#main/files/lock.ts';
import { makePrivateDir } from '#main/files/state-file.ts';

/** The user's changes to the sample are kept from one visit to the next, unless `reset`. */
export async function openSample(app: App, reset = false): Promise<void> {
  const sample = sampleWorkspace(app.env);
  const root = dirname(dirname(sample.configPath));
  await makePrivateDir(app.stateDir);
  await withLock(root, async () => {
    if (!reset && existsSync(sample.configPath)) return;
    // Built aside, so that a crash cannot leave half a sample that looks whole.
    const staging = `${root}-${randomUUID()}`;
    try {
      await cp(app.resource('sample'), staging, { recursive: true });
      await chmod(join(staging, 'workspace', 'config.json'), 0o600);
      await rm(root, { recursive: true, force: true });
      await renameWithRetry(staging, root);
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  });
  app.open(sample);
}
