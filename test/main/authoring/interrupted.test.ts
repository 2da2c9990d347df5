import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { interrupt } from '#main/platform/interrupt.ts';
import { startUp } from '#main/workspace/start-up.ts';
import { openApp } from '../../support/app.ts';
import { withGuard } from '../../support/editor.ts';

test.each([
  ['before its folder moved is dropped', false, 'local/guard'],
  ['after its folder moved is finished', true, 'local/fence'],
])('a rename killed %s at the next start', async (_, hasMoved, expected) => {
  const { home, app, folder, call, id } = withGuard({ agents: { a: ['local/guard'] } });
  const rename = { configPath: home.configPath, id, to: 'local/fence', oldIds: [id] };
  const note = home.write(join(home.stateDir, 'renames/cut.json'), { version: 1, ...rename });
  if (hasMoved) renameSync(folder, join(folder, '../fence'));
  await startUp(app);
  expect((await call('hooks.list')).hooks).toMatchObject([
    { id: expected, valid: true, usedBy: ['a'] },
  ]);
  expect(existsSync(note)).toBe(false);
});

test.each([
  ['editor.rename', { to: 'local/fence' }],
  ['editor.delete', {}],
])('an attach that races %s leaves no missing hook listed', async (channel, input) => {
  const { call, id } = withGuard({ agents: { a: [] } });
  await Promise.allSettled([
    call(channel, { id, ...input }),
    call('config.attach', { agent: 'a', id }),
  ]);
  const present = (await call('hooks.list')).hooks.map((hook) => hook.id);
  expect(present).toEqual(expect.arrayContaining((await call('config.read')).agents[0].hooks));
});

test('a hook that is paused in another known config is neither renamed nor deleted', async () => {
  const { home, call, id } = withGuard({ agents: { a: ['local/guard'] } });
  const entries = [{ id, paused: true }];
  await call('agents.save', {
    configPath: home.configPath,
    agent: 'a',
    entries,
    inherits: false,
    expected: [id],
  });
  const other = openApp(home, { configPath: home.write('other/raw.json', {}) });
  await expect(other.call('editor.delete', { id })).rejects.toThrow('(paused)');
  await expect(other.call('editor.rename', { id, to: 'local/x' })).rejects.toThrow('(paused)');
});

test("an edit clears a killed edit's copy, but not a live one's or Raw's", async () => {
  const { home, call, id } = withGuard({ agents: { a: [] } });
  const kept = ['.raw-write-1234', `.raw-write-hookbench-${process.pid}-1`];
  for (const name of [...kept, `.raw-write-hookbench-${spawnSync('true').pid}-1`])
    home.write(join(home.rawDir, name), 'keys');
  await call('config.attach', { agent: 'a', id });
  expect(readdirSync(home.rawDir).filter((name) => name.startsWith('.raw-'))).toEqual(kept);
});

// Last, since the process stays interrupted.
test('Ctrl-C during the wait for a lock cancels the edit', async () => {
  const { home, call, id } = withGuard({ agents: { a: [] } });
  const before = home.read(home.configPath);
  const mutex = home.write(`${home.configPath}.mutex`, { pid: process.pid });
  const attaching = call('config.attach', { agent: 'a', id });
  interrupt.abort();
  await expect(attaching).rejects.toMatchObject({ name: 'AbortError' });
  rmSync(mutex);
  expect(home.read(home.configPath)).toBe(before);
});
