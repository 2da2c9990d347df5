import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listSecrets } from '#main/platform/secrets/store.ts';
import { openApp } from '../../../support/app.ts';
import { TestHome } from '../../../support/home.ts';

test('a grant follows a renamed hook, and ends when the hook is deleted', async () => {
  const home = new TestHome();
  home.config();
  const secrets = [{ name: 'TOKEN', storedAt: 0, folders: [home.hook('post')] }];
  home.write(join(home.stateDir, 'secrets.json'), { version: 1, secrets });
  const { app, call } = openApp(home);
  await call('editor.rename', { id: 'local/post', to: 'local/send' });
  expect((await listSecrets(app))[0].folders).toEqual([join(home.rawDir, 'hooks', 'send')]);
  await call('editor.delete', { id: 'local/send' });
  expect((await listSecrets(app))[0].folders).toEqual([]);
});
