import { openApp } from './app.ts';
import { TestHome } from './home.ts';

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
