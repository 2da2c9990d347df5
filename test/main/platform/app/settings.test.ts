import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ownStateDir } from '#main/platform/app/locations.ts';
import { openApp } from '../../../support/app.ts';
import { TestHome } from '../../../support/home.ts';

const settingsPath = (home) => join(home.stateDir, 'settings.json');

test('changes from two apps at once are all kept, privately and with a version', async () => {
  const home = new TestHome();
  await Promise.all([
    openApp(home).call('app.updateSettings', { theme: 'dark', panes: { hooks: [30, 70] } }),
    openApp(home).call('app.updateSettings', { retentionDays: 7, panes: { agents: [20, 80] } }),
  ]);
  expect(JSON.parse(home.read(settingsPath(home)))).toMatchObject({
    version: 1,
    theme: 'dark',
    retentionDays: 7,
    panes: { hooks: [30, 70], agents: [20, 80] },
  });
  expect(statSync(settingsPath(home)).mode & 0o777).toBe(0o600);
});

test('a file saved with a BOM and CRLF reads like a clean one', async () => {
  const home = new TestHome();
  home.write(settingsPath(home), '\ufeff{\r\n\t"version": 1,\r\n\t"theme": "light"\r\n}\r\n');
  expect(await openApp(home).call('app.settings')).toMatchObject({ theme: 'light', panes: {} });
});

test.each([
  ['state_damaged', '{"version": 1, "theme'],
  ['state_newer', '{"version": 2}'],
])('%s names the file and leaves it as it is', async (code, content) => {
  const home = new TestHome();
  const path = home.write(settingsPath(home), content);
  await expect(openApp(home).call('app.updateSettings', { theme: 'dark' })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(path),
  });
  expect(home.read(path)).toBe(content);
});

test("our state follows XDG_STATE_HOME, or else each system's custom", () => {
  const env = { HOME: '/h', USERPROFILE: '/h', LOCALAPPDATA: '/local' };
  expect(ownStateDir({ ...env, XDG_STATE_HOME: '/x' }, 'darwin')).toBe('/x/hookbench');
  expect(ownStateDir(env, 'linux')).toBe('/h/.local/state/hookbench');
  expect(ownStateDir(env, 'darwin')).toBe('/h/Library/Application Support/hookbench');
  expect(ownStateDir(env, 'win32')).toBe('/local/hookbench');
});
