import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { openApp } from './app.ts';
import { TestHome } from './home.ts';

/** Every file and link below `folder` with its mode and bytes, to prove that nothing changed. */
export function treeOf(folder) {
  return Object.fromEntries(
    readdirSync(folder).flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isSymbolicLink()) return [[name, `link to ${readlinkSync(path)}`]];
      if (stats.isFile())
        return [[name, `${stats.mode.toString(8)} ${readFileSync(path, 'latin1')}`]];
      return Object.entries(treeOf(path)).map(([below, content]) => [`${name}/${below}`, content]);
    }),
  );
}

/** A home with the hook `local/guard`, and the app open on it. */
export function withGuard({ agents, ...hook } = {}) {
  const home = new TestHome();
  home.config(agents);
  const folder = home.hook('guard', hook);
  const { app, call } = openApp(home);
  const id = 'local/guard';
  const fileOf = async (path) =>
    (await call('editor.read', { id })).files.find((file) => file.path === path);
  const editOf = async (path, text) => ({
    path,
    text,
    revision: (await fileOf(path))?.revision ?? 'missing',
  });
  const save = async (path, text) => call('editor.save', { id, edits: [await editOf(path, text)] });
  return { home, folder, app, call, id, fileOf, editOf, save };
}
