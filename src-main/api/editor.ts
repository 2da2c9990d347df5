import { readHook } from '#main/authoring/change.ts';
import { createHook, duplicateHook, importHook } from '#main/authoring/create.ts';
import { keepDraft, listDrafts, readDraft } from '#main/authoring/drafts.ts';
import { addFile, renameFile, setExecutable } from '#main/authoring/file-actions.ts';
import { ownFolder } from '#main/authoring/place.ts';
import { renameHook } from '#main/authoring/rename.ts';
import { compareVersions, restoreVersion, saveEdits, setAside } from '#main/authoring/save.ts';
import { deleteFile, deleteHook, listTrash, undelete } from '#main/authoring/trash.ts';
import { Versions } from '#main/authoring/versions.ts';
import { announcing, movingFolder } from '#main/workspace/changes.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'editor'> = {
  'editor.create': announcing(({ id, template }, { app }) => createHook(app, id, template)),
  'editor.duplicate': announcing(({ id, to }, { app }) => duplicateHook(app, id, to)),
  'editor.import': announcing(({ path, to }, { app }) => importHook(app, path, to)),
  'editor.rename': movingFolder(({ id, to }, { app }) => renameHook(app, id, to)),
  'editor.delete': movingFolder(({ id }, { app }) => deleteHook(app, id)),
  'editor.trash': async (_, { app }) => ({ items: await listTrash(app) }),
  'editor.undelete': announcing(({ token }, { app }) => undelete(app, token)),

  'editor.read': ({ id }, { app }) => readHook(app, id),
  'editor.save': announcing(({ id, edits }, { app }) => saveEdits(app, id, edits)),
  'editor.addFile': announcing(({ id, path }, { app }) => addFile(app, id, path)),
  'editor.renameFile': announcing(({ id, path, to }, { app }) => renameFile(app, id, path, to)),
  'editor.deleteFile': announcing(({ id, path }, { app }) => deleteFile(app, id, path)),
  'editor.setExecutable': announcing(({ id, path, executable }, { app }) =>
    setExecutable(app, id, path, executable),
  ),

  'editor.drafts': async (_, { app }) => ({ drafts: await listDrafts(app) }),
  'editor.readDraft': async ({ id }, { app }) => ({
    edits: await readDraft(app, ownFolder(app, id)),
  }),
  'editor.keepDraft': ({ id, edits, settled }, { app }) =>
    keepDraft(app, ownFolder(app, id), edits, settled),
  'editor.setAside': ({ id, edits }, { app }) => setAside(app, id, edits),

  'editor.versions': async ({ id }, { app }) => ({
    versions: await new Versions(app, ownFolder(app, id)).list(),
  }),
  'editor.compare': async ({ id, from, to }, { app }) => ({
    differences: await compareVersions(app, id, from, to),
  }),
  'editor.restore': announcing(({ id, version }, { app }) => restoreVersion(app, id, version)),
};
