import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { isAlive } from '#main/platform/files/lock.ts';
import { makePrivateDir, StateFile } from '#main/platform/files/state-file.ts';
import type { HookFiles } from '#main/raw/hooks/hook-files.ts';
import { hashFiles, storeSnapshot, OUR_FOLDER } from './content.ts';

interface Hold {
  id: string;
  pid: number;
  names: string[];
}

interface SnapshotUses {
  /** The snapshots that each runner holds. */
  leases: Hold[];
  /** The last snapshot of each hook folder, kept to be reused. */
  latest: Record<string, string>;
}

export interface Snapshot {
  hash: string;
  folder: string;
}

export interface HeldSnapshots<Hook> {
  hooks: (Hook & { snapshot: Snapshot })[];
  release(): Promise<void>;
}

const alive = (holds: Hold[]) => holds.filter(({ pid }) => isAlive(pid));
const namesIn = (holds: Hold[]) => holds.flatMap(({ names }) => names);

/** Deletes every snapshot that no live process holds, except the latest of each existing hook. */
async function deleteUnused(root: string, uses: SnapshotUses): Promise<SnapshotUses> {
  const leases = alive(uses.leases);
  const latest = Object.entries(uses.latest).filter(([folder]) => existsSync(folder));
  const needed = new Set([...namesIn(leases), ...latest.map(([, name]) => name)]);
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
): Promise<HeldSnapshots<Hook>> {
  const root = join(app.stateDir, 'snapshots');
  const file = new StateFile<SnapshotUses>(join(app.stateDir, 'snapshots.json'), 1, {
    leases: [],
    latest: {},
  });
  const hold: Hold = { id: randomUUID(), pid: process.pid, names: [] };
  const hooks: HeldSnapshots<Hook>['hooks'] = [];

  await makePrivateDir(root);
  await file.update(async ({ leases, latest }) => {
    const inUse = new Set(namesIn(alive(leases)));
    for (const hook of sources) {
      const hash = await hashFiles(hook.files);
      const name = await storeSnapshot(root, hash, hook.files, inUse);
      hooks.push({ ...hook, snapshot: { hash, folder: join(root, name) } });
      hold.names.push(name);
      latest[hook.folder] = name;
    }
    return { leases: [...leases, hold], latest };
  });

  return {
    hooks,
    async release() {
      await file.update(({ leases, latest }) =>
        deleteUnused(root, { leases: leases.filter(({ id }) => id !== hold.id), latest }),
      );
    },
  };
}
