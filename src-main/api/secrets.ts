import type { App } from '#main/platform/app/app.ts';
import { Library } from '#main/raw/library.ts';
import { keychainStatus } from '#main/platform/secrets/keychain.ts';
import {
  changeGrants,
  listSecrets,
  removeSecret,
  setSecret,
} from '#main/platform/secrets/store.ts';
import { unlessAborted } from '#main/platform/unless-aborted.ts';
import type { Handlers } from './handlers.ts';

async function foldersOf(app: App, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const library = await Library.open(app);
  return Promise.all(ids.map(async (id) => (await library.locate(id)).folder));
}

async function idsByFolder(app: App): Promise<Map<string, string>> {
  const library = await Library.open(app);
  const hooks = await Promise.all((await library.ids()).map(library.hook));
  return new Map(hooks.map(({ folder, id }) => [folder, id]));
}

export const handlers: Handlers<'secrets'> = {
  async 'secrets.list'(_, { app, signal }) {
    const entries = await listSecrets(app);
    // A broken config must not hide the secrets; their hooks are then shown as folders.
    const ids = entries.length > 0 ? await idsByFolder(app).catch(() => undefined) : undefined;
    const secrets = entries.map(({ name, folders }) => ({
      name,
      hooks: folders.flatMap((folder) => ids?.get(folder) ?? []),
      elsewhere: folders.filter((folder) => !ids?.has(folder)),
    }));
    return { keychain: await unlessAborted(keychainStatus(), signal), secrets };
  },

  async 'secrets.set'({ name, value, hooks = [], replace }, { app }) {
    const added = await foldersOf(app, hooks);
    await setSecret(app, name, value, replace);
    if (added.length > 0) await changeGrants(app, name, (folders) => [...folders, ...added]);
  },

  async 'secrets.grant'({ name, hooks }, { app }) {
    const added = await foldersOf(app, hooks);
    await changeGrants(app, name, (folders) => [...folders, ...added]);
  },

  'secrets.revoke': ({ name, hooks }, { app }) =>
    changeGrants(app, name, async (folders) => {
      const ids = hooks.filter((hook) => !folders.includes(hook));
      const revoked = [...hooks, ...(await foldersOf(app, ids))];
      return folders.filter((folder) => !revoked.includes(folder));
    }),

  'secrets.remove': ({ name }, { app }) => removeSecret(app, name),
};
