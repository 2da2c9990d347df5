import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '#main/app/app.ts';
import { isAlive } from '#main/files/lock.ts';
import { makePrivateDir, StateFile } from '#main/files/state-file.ts';
import type { HookFiles } from '#main/library/hook-files.ts';
import { hashFiles, materialise, STAGE_PREFIX } from './content.ts';

interface SnapshotUses {
  /** What running processes have attached. */
  leases: { id: string; pid: number; hashes: string[] }[];
  /** The last snapshot of each hook folder, kept to be reused. */
  latest: Record<string, string>;
}

export interface Snapshot {
  hash: string;
  folder: string;
}

export interface Lease<Hook> {
  hooks: (Hook & { snapshot: Snapshot })[];
  release(): Promise<void>;
}

/** Deletes what no running process has leased and no existing hook was last run from. */
async function collect(root: string, uses: SnapshotUses): Promise<SnapshotUses> {
  const leases = uses.leases.filter(({ pid }) => isAlive(pid));
  const latest = Object.entries(uses.latest).filter(([folder]) => existsSync(folder));
  const needed = new Set([
    ...leases.flatMap(({ hashes }) => hashes),
    ...latest.map(([, hash]) => hash),
  ]);
  for (const name of await readdir(root)) {
    const isOurs = /^[0-9a-f]{64}$/.test(name) || name.startsWith(STAGE_PREFIX);
    if (isOurs && !needed.has(name)) await rm(join(root, name), { recursive: true, force: true });
  }
  return { leases, latest: Object.fromEntries(latest) };
}

/** Copies hooks into our state folder, named by content, and keeps the copies until released. */
export async function leaseSnapshots<Hook extends { folder: string; files: HookFiles }>(
  app: App,
  sources: Hook[],
): Promise<Lease<Hook>> {
  const root = join(app.stateDir, 'snapshots');
  const file = new StateFile<SnapshotUses>(join(app.stateDir, 'snapshots.json'), 1, {
    leases: [],
    latest: {},
  });
  const hooks = await Promise.all(
    sources.map(async (hook) => {
      const hash = await hashFiles(hook.files);
      return { ...hook, snapshot: { hash, folder: join(root, hash) } };
    }),
  );
  const lease = {
    id: randomUUID(),
    pid: process.pid,
    hashes: hooks.map(({ snapshot }) => snapshot.hash),
  };

  await makePrivateDir(root);
  await file.update(async ({ leases, latest }) => {
    for (const { snapshot, files } of hooks) await materialise(root, snapshot.hash, files);
    const newest = Object.fromEntries(hooks.map(({ folder, snapshot }) => [folder, snapshot.hash]));
    return { leases: [...leases, lease], latest: { ...latest, ...newest } };
  });

  return {
    hooks,
    async release() {
      await file.update(({ leases, latest }) =>
        collect(root, { leases: leases.filter(({ id }) => id !== lease.id), latest }),
      );
    },
  };
}
