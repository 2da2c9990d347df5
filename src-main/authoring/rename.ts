import { lstat } from 'node:fs/promises';
import { basename } from 'node:path';
import { renamePaused } from '#main/raw/config/paused.ts';
import type { App } from '#main/platform/app/app.ts';
import { moveCases } from '#main/proof/cases/store.ts';
import { withConfig } from '#main/raw/config/edit.ts';
import { withHookList } from '#main/raw/config/hook-lists.ts';
import { Library } from '#main/raw/library.ts';
import { moveGrants } from '#main/platform/secrets/store.ts';
import { withName } from '#shared/editor/manifest-text.ts';
import { AppError } from '#shared/errors.ts';
import { parseRef } from '#shared/raw/ids.ts';
import { MANIFEST_FILE } from '#shared/raw/manifest.ts';
import type { MadeHook } from '#shared/ipc/editor.ts';
import { listWords } from '#shared/text.ts';
import { withHookFolder, writeInside } from './change.ts';
import { bringAlong } from './create.ts';
import { listFolder, type ListedFile } from './listing.ts';
import { move } from './move.ts';
import { nameDraft } from './own-name.ts';
import { claimFolder, editableFolder, newFolder } from './place.ts';
import { transferRecords } from './records.ts';
import { usersElsewhere } from './uses.ts';
import { Versions } from './versions.ts';

const scopeOf = (id: string) => id.split('/')[0];

/** Moves the folder, renames its manifest and calls `commit`. If any step fails, all are undone. */
async function moveFolder(
  app: App,
  from: string,
  to: string,
  manifest: ListedFile | undefined,
  commit: () => Promise<void>,
): Promise<void> {
  const { text = '', revision } = manifest ?? {};
  const named = withName(text, basename(to));
  const undo: (() => Promise<void>)[] = [];
  try {
    await claimFolder(app, to, () => move(from, to));
    undo.unshift(() => move(to, from));
    if (named !== text) {
      await writeInside(to, MANIFEST_FILE, named, { revision });
      undo.unshift(() => writeInside(to, MANIFEST_FILE, text, {}));
    }
    await commit();
  } catch (error) {
    for (const step of undo) await step();
    throw error;
  }
}

async function relocate(
  app: App,
  id: string,
  to: string,
  commit: () => Promise<void>,
): Promise<string[]> {
  const source = await editableFolder(app, id);
  const folder = newFolder(app, to);
  if ((await lstat(source)).isSymbolicLink())
    throw new AppError(
      'folder_link',
      `${source} is a link to another hook. Duplicate it, or rename that hook.`,
    );
  const otherUsers = listWords(await usersElsewhere(app, source), 'and', 5);
  if (otherUsers)
    throw new AppError(
      'in_use',
      `${id} is also used by ${otherUsers}, and a rename changes only the open config. Detach it there first, or duplicate it.`,
    );
  return withHookFolder(app, source, async ({ found }) => {
    const manifest = found.find(({ path }) => path === MANIFEST_FILE);
    await moveFolder(app, source, folder, manifest, commit);
    return bringAlong({
      'saved cases': async () => parseRef(id) && moveCases(app.workspace, id, to),
      'draft and versions': async () => {
        await transferRecords(app, source, folder);
        await nameDraft(app, folder, manifest?.revision);
        const { files } = await listFolder(folder);
        await new Versions(app, folder).record(files, `Renamed from ${id}`);
      },
      secrets: () => moveGrants(app, source, folder),
    });
  });
}

/** Renames a hook or moves it between scopes, with its manifest and the open config's lists. */
export async function renameHook(app: App, id: string, to: string): Promise<MadeHook> {
  const folder = newFolder(app, to);
  await editableFolder(app, id);
  return withConfig(app.workspace, async (document, save) => {
    const library = await Library.open(app);
    const oldIds = [id, ...library.aliasesOf(id)];
    // If both scopes are one folder, a rename within a scope keeps the prefix that each list uses.
    const renamed = (listed: string) => {
      if (!oldIds.includes(listed)) return listed;
      return scopeOf(id) === scopeOf(to) ? `${scopeOf(listed)}/${basename(folder)}` : to;
    };
    let { text } = document;
    for (const { name, hooks } of library.usersOf(id))
      text = withHookList({ ...document, text }, name, [...new Set(hooks.map(renamed))]);
    const commit = async () => {
      if (text !== document.text) await save(text);
    };
    const notes: string[] = [];
    // Its other ID names the same folder, so only the lists change.
    if (oldIds.includes(to)) await commit();
    else notes.push(...(await relocate(app, id, to, commit)));
    notes.push(...(await bringAlong({ 'paused places': () => renamePaused(app, renamed) })));
    return { id: to, folder, notes };
  });
}
