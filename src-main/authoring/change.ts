import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { writeAtomically, type WriteOptions } from '#main/platform/files/atomic-write.ts';
import { withLock } from '#main/platform/files/lock.ts';
import type { HookFolder } from '#shared/editor/folder.ts';
import { fileInside } from './inside.ts';
import { listFolder, withoutBytes, type ListedFile, type Listing } from './listing.ts';
import { editableFolder, readableFolder } from './place.ts';
import { Versions } from './versions.ts';

function describe(folder: string, { files, truncated }: Listing): HookFolder {
  return { folder, files: files.map(withoutBytes), truncated };
}

export async function readHook(app: App, id: string): Promise<HookFolder> {
  const folder = await readableFolder(app, id);
  return describe(folder, await listFolder(folder));
}

export interface Change {
  folder: string;
  /** The files as they were found under the lock. */
  found: ListedFile[];
  versions: Versions;
}

/** Changes a hook's files under Raw's lock, with a version of the folder before and after. */
export async function changeHook(
  app: App,
  id: string,
  note: string,
  work: (change: Change) => Promise<void>,
): Promise<HookFolder> {
  const folder = await editableFolder(app, id);
  const versions = new Versions(app, folder);
  return withLock(folder, async () => {
    const { files: found } = await listFolder(folder);
    // If what is there cannot be kept, nothing is changed.
    await versions.recordFound(found);
    await work({ folder, found, versions });
    app.emit('workspace.changed', null);
    const listing = await listFolder(folder);
    // The change itself has succeeded. A state that could not be recorded now is recorded before the next.
    await versions.record(listing.files, note).catch(() => {});
    return describe(folder, listing);
  });
}

/** The caller holds the folder's lock. */
export async function writeInside(
  folder: string,
  path: string,
  data: Uint8Array | string,
  options: WriteOptions,
): Promise<void> {
  const { target } = await fileInside(folder, path);
  await mkdir(dirname(target), { recursive: true });
  await withLock(target, () => writeAtomically(target, data, options));
}
