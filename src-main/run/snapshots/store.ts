import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { isAlive } from '#main/platform/files/lock.ts';
import { makePrivateDir, StateFile } from '#main/platform/files/state-file.ts';
import type { HookFiles } from '#main/raw/hooks/hook-files.ts';
import { hashFiles, materialise, OUR_FOLDER } from './content.ts';

interface SnapshotUses {
  /** What running processes have attached. */
  leases: { id: string; pid: number; names: string[] }[];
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

const alive = (leases: SnapshotUses['leases']) => leases.filter(({ pid }) => isAlive(pid));
const leased = (leases: SnapshotUses['leases']) => leases.flatMap(({ names }) => names);

/** Deletes what no running process has leased and no existing hook was last run from. */
async function collect(root: string, uses: SnapshotUses): Promise<SnapshotUses> {
  const leases = alive(uses.leases);
  const latest = Object.entries(uses.latest).filter(([folder]) => existsSync(folder));
  const needed = new Set([...leased(leases), ...latest.map(([, name]) => name)]);
  for (const name of await readdir(root)) {
    if (OUR_FOLDER.test(name) && !needed.has(name))
      await rm(join(root, name), { recursive: true, force: true });
  }
  return { leases, latest: Object.fromEntries(latest) };
}

/** Copies hooks into our state folder, named by content, and keeps the copies until released. */
export async function holdSnapshots<Hook extends { folder: string; files: HookFiles }>(
  app: App,
  sources: Hook[],
): Promise<Lease<Hook>> {
  const root = join(app.stateDir, 'snapshots');
  const file = new StateFile<SnapshotUses>(join(app.stateDir, 'snapshots.json'), 1, {
    leases: [],
    latest: {},
  });
  const lease = { id: randomUUID(), pid: process.pid, names: [] as string[] };
  const hooks: Lease<Hook>['hooks'] = [];

  await makePrivateDir(root);
  await file.update(async ({ leases, latest }) => {
    const inUse = new Set(leased(alive(leases)));
    for (const hook of sources) {
      const hash = await hashFiles(hook.files);
      const name = await materialise(root, hash, hook.files, inUse);
      hooks.push({ ...hook, snapshot: { hash, folder: join(root, name) } });
      lease.names.push(name);
      latest[hook.folder] = name;
    }
    return { leases: [...leases, lease], latest };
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
