import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import sampleCalls from '../../../resources/sample/calls.json';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';

test('recent configs are the last eight, newest first, without the default or the sample', async () => {
  const home = new TestHome();
  const { call } = openApp(home);
  const paths = Array.from({ length: 9 }, (_, index) => home.write(`${index}.json`, {}));
  for (const path of [...paths, paths[4], undefined]) {
    await call('app.openConfig', { path });
    await call('app.follow');
  }
  await call('app.openSample');
  await call('app.follow');
  const { recentConfigs } = await call('app.settings');
  expect(recentConfigs).toEqual([4, 8, 7, 6, 5, 3, 2, 1].map((index) => paths[index]));
});

test('a path that is no file leaves the open config open', async () => {
  const home = new TestHome();
  const { call } = openApp(home);
  await expect(call('app.openConfig', { path: '~/gone.json' })).rejects.toThrow('gone.json');
  await expect(call('app.openConfig', { path: home.project })).rejects.toThrow('is a folder');
  expect((await call('app.info')).configPath).toBe(home.configPath);
});

test.skipIf(process.platform === 'win32')('a new config is private', async () => {
  const home = new TestHome();
  const input = { path: home.configPath, agent: 'coder', modelId: 'qwen3' };
  await openApp(home).call('app.createConfig', input);
  expect(statSync(home.configPath).mode & 0o777).toBe(0o600);
});

test('a config created in a folder is config.json, and a window reopens it', async () => {
  const home = new TestHome();
  const { call } = openApp(home);
  await call('app.createConfig', { path: '~/newproj/', agent: 'coder', modelId: 'qwen3' });
  await call('app.follow');
  const next = openApp(home);
  next.app.host.kind = 'browser';
  await next.call('app.follow');
  expect(next.app.workspace.configPath).toBe(join(home.root, 'newproj', 'config.json'));
});

test('a reset of the sample leaves no draft or version', async () => {
  const { call } = openApp(new TestHome());
  const id = 'agent/guard';
  const edits = [{ path: 'notes.txt', text: 'draft', revision: 'missing' }];
  await call('app.openSample');
  await call('editor.keepDraft', { id, edits, settled: [] });
  await call('editor.keepVersion', { id });
  await call('app.openSample', { reset: true });
  expect(await call('editor.readDraft', { id })).toEqual({ edits: [] });
  expect(await call('editor.versions', { id })).toEqual({ versions: [] });
});

test("the sample is free of findings, and keeps the user's edits until it is reset", async () => {
  const { call } = openApp(new TestHome());
  const reviewerHooks = async () => (await call('config.read')).agents[1].hooks;
  await call('app.openSample');
  expect(await call('hooks.check')).toEqual({ findings: [], checked: 4, notes: [] });
  const original = await reviewerHooks();
  await call('config.detach', { agent: 'reviewer', id: original[0] });
  await call('app.openSample');
  expect(await reviewerHooks()).toEqual(original.slice(1));
  await call('app.openSample', { reset: true });
  expect(await reviewerHooks()).toEqual(original);
});

test('the sample has calls to backtest, stored once, and no receipt until a hook runs', async () => {
  const { call } = openApp(new TestHome());
  await call('app.openSample');
  await call('app.openSample');
  const result = await call('backtest.filters', { target: { agent: 'coder' } });
  expect(result.calls).toBe(sampleCalls.length);
  expect(result.matched).toBeGreaterThan(0);
  expect(await call('receipts.latest')).toEqual({ receipts: [] });
});
