import { randomUUID } from 'node:crypto';
import { lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { casesPath } from '#main/proof/cases/location.ts';
import { importCases } from '#main/proof/cases/store.ts';
import { unlessMissing } from '#main/platform/files/describe-error.ts';
import { withLock } from '#main/platform/files/lock.ts';
import { StateFile } from '#main/platform/files/state-file.ts';
import { moveGrants } from '#main/platform/secrets/store.ts';
import type { TrashItem } from '#shared/editor/folder.ts';
import { AppError } from '#shared/errors.ts';
import { parseRef } from '#shared/raw/ids.ts';
import { changeHook } from './change.ts';
import { draftOf } from './drafts.ts';
import { entryInside, refuseExisting } from './inside.ts';
import { move, moveRecords } from './move.ts';
import { claimFolder, ownFolder } from './place.ts';
import { refuseWhileUsed } from './uses.ts';
import { Versions } from './versions.ts';

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

interface Label extends Omit<TrashItem, 'token'> {
  /** The hook's folder, which tells one config's `agent/x` from another's. */
  folder: string;
}

/** One deleted thing: its label, the thing itself, and a hook's saved cases. */
function slot(app: App, token: string) {
  const root = join(app.stateDir, 'trash', token);
  const label = new StateFile<Label>(join(root, 'item.json'), 1, { at: 0, id: '', folder: '' });
  return { root, label, content: join(root, 'content'), cases: join(root, 'cases.json') };
}

/** The paths of a hook's draft and versions, each with its place in the trash. */
function records(app: App, folder: string, token: string): [live: string, deleted: string][] {
  const { root } = slot(app, token);
  return [
    [draftOf(app, folder).path, join(root, 'draft.json')],
    [new Versions(app, folder).directory, join(root, 'versions')],
  ];
}

async function readLabels(app: App): Promise<(Label & { token: string })[]> {
  const labels = [];
  for (const token of (await unlessMissing(readdir(join(app.stateDir, 'trash')))) ?? []) {
    // An item whose label cannot be read is not listed, and is never deleted.
    const label = await slot(app, token)
      .label.read()
      .catch(() => undefined);
    if (label?.at) labels.push({ ...label, token });
  }
  return labels.sort((a, b) => b.at - a.at);
}

async function discard(app: App, token: string, target: string, label: Label): Promise<void> {
  for (const old of await readLabels(app)) {
    if (label.at - old.at > KEPT_MS)
      await rm(slot(app, old.token).root, { recursive: true, force: true });
  }
  await lstat(target);
  const place = slot(app, token);
  await place.label.update(() => label);
  await move(target, place.content);
}

export async function deleteHook(app: App, id: string): Promise<TrashItem> {
  const folder = ownFolder(app, id);
  const token = randomUUID();
  const at = Date.now();
  await refuseWhileUsed(app, id, () =>
    withLock(folder, async () => {
      await discard(app, token, folder, { at, id, folder });
      // A new hook of this name must not get this one's secrets, draft, versions or cases.
      await moveGrants(app, folder);
      for (const [live, deleted] of records(app, folder, token)) await moveRecords(live, deleted);
      const cases = parseRef(id) && casesPath(app.workspace, { hook: id });
      if (cases && (await unlessMissing(lstat(cases)))) await move(cases, slot(app, token).cases);
    }),
  );
  return { token, at, id };
}

export async function deleteFile(app: App, id: string, file: string): Promise<TrashItem> {
  const token = randomUUID();
  const at = Date.now();
  await changeHook(app, id, `Deleted ${file}`, async ({ folder }) =>
    discard(app, token, (await entryInside(folder, file)).target, { at, id, file, folder }),
  );
  return { token, at, id, file };
}

/** Files deleted from a hook go back to it under its new name. */
export async function followTrash(
  app: App,
  folder: string,
  renamed: Pick<Label, 'id' | 'folder'>,
): Promise<void> {
  for (const { token, ...label } of await readLabels(app)) {
    if (label.file && label.folder === folder)
      await slot(app, token).label.update(() => ({ ...label, ...renamed }));
  }
}

export async function listTrash(app: App): Promise<TrashItem[]> {
  const items = [];
  for (const { folder, ...item } of await readLabels(app)) {
    const present = await unlessMissing(lstat(slot(app, item.token).content));
    if (present && ownFolder(app, item.id) === folder) items.push(item);
  }
  return items;
}

export async function undelete(app: App, token: string): Promise<TrashItem> {
  const item = (await listTrash(app)).find((each) => each.token === token);
  if (!item)
    throw new AppError(
      'not_found',
      'That has already been put back, or belongs to another config.',
    );
  const { root, content, cases } = slot(app, token);
  const { id, file } = item;
  if (file === undefined) {
    const folder = ownFolder(app, id);
    await claimFolder(folder, () => move(content, folder));
    for (const [live, deleted] of records(app, folder, token)) await moveRecords(deleted, live);
    if (parseRef(id)) await importCases(app.workspace, { hook: id }, cases);
  } else {
    await changeHook(app, id, `Put back ${file}`, async ({ folder }) => {
      const { target } = await entryInside(folder, file);
      await refuseExisting(target);
      await move(content, target);
    });
  }
  await rm(root, { recursive: true, force: true });
  return item;
}
