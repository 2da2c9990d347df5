import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeError } from '#main/platform/files/describe-error.ts';
import { openApp } from '../../../support/app.ts';
import { TestHome } from '../../../support/home.ts';

const KEY = 'sk-never-leaves-the-main-process';

test.each([
  ['run.script', (path) => ({ path })],
  ['receipts.import', (path) => ({ path })],
  ['receipts.sync', (store) => ({ store })],
  ['packages.preview', (path) => ({ source: { path } })],
  ['packages.verify', (path) => ({ source: { path } })],
  ['editor.import', (path) => ({ path, to: 'local/copy' })],
  ['editor.read', () => ({ id: 'local/linked' })],
  ['packages.planExport', () => ({ hooks: ['local/linked'], name: '@a/b', version: '1.0.0' })],
])(
  '%s gives no key away when it meets the config in place of its own file',
  async (channel, input) => {
    const home = new TestHome();
    home.write(home.configPath, { models: { m: { api_key: KEY } }, agents: {} });
    symlinkSync(home.configPath, join(home.hook('linked'), 'config.json'));
    const answer = await openApp(home).call(channel, input(home.configPath)).catch(describeError);
    expect(answer.code).not.toBe('invalid_request');
    expect(JSON.stringify(answer)).not.toContain(KEY);
  },
);
