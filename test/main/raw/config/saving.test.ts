import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  watch,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { editHookList } from '#main/authoring/agent-list.ts';
import { withLock } from '#main/platform/files/lock.ts';
import { TestHome } from '../../../support/home.ts';
import { probe } from '../../../support/rig.ts';

const DETACH = { agent: 'coder', id: 'agent/probe' };
const listIn = (text) => JSON.parse(text).agents.coder.hooks.use;

test('a save leaves mode 0600 and no other file', async () => {
  const { home, call } = probe();
  chmodSync(home.configPath, 0o644);
  await call('config.detach', DETACH);
  expect(statSync(home.configPath).mode & 0o777).toBe(0o600);
  expect(readdirSync(home.rawDir).sort()).toEqual(['config.json', 'hooks']);
});

test("an edit waits for Raw's lock, and applies to what Raw saved", async () => {
  const { home, call } = probe();
  let editing;
  await withLock(home.configPath, async () => {
    editing = call('config.detach', DETACH);
    await call('config.read');
    home.config({ coder: ['agent/probe', 'local/theirs'] });
  });
  expect((await editing).hooks).toEqual(['local/theirs']);
});

describe('when another program changes the config', () => {
  test('between load and save, a changed list is a conflict that has both', async () => {
    const { home, call } = probe();
    home.config({ coder: ['local/theirs'] });
    const saving = call('config.setHooks', {
      agent: 'coder',
      hooks: ['local/ours'],
      expected: ['agent/probe'],
    });
    await expect(saving).rejects.toMatchObject({
      code: 'conflict',
      details: { theirs: ['local/theirs'], ours: ['local/ours'] },
    });
    expect(listIn(home.read(home.configPath))).toEqual(['local/theirs']);
  });

  test('in mid-save, ignoring the lock, its version stays', async () => {
    const { home, app } = probe();
    const saving = editHookList(app, 'coder', () => {
      home.config({ coder: ['local/theirs'] });
      return [];
    });
    await expect(saving).rejects.toMatchObject({ code: 'conflict' });
    expect(listIn(home.read(home.configPath))).toEqual(['local/theirs']);
    expect(readdirSync(home.rawDir).sort()).toEqual(['config.json', 'hooks']);
  });
});

test('a linked config stays a link, and a read-only target is reported', async () => {
  const { home, call } = probe();
  const target = join(home.project, 'raw.json');
  renameSync(home.configPath, target);
  symlinkSync(target, home.configPath);
  chmodSync(target, 0o444);
  await expect(call('config.detach', DETACH)).rejects.toMatchObject({
    code: 'read_only',
    message: expect.stringContaining(target),
  });
  chmodSync(target, 0o644);
  await call('config.detach', DETACH);
  expect(lstatSync(home.configPath).isSymbolicLink()).toBe(true);
  expect(listIn(home.read(target))).toEqual([]);
});

test('an edit that would pass 1 MiB is refused, as is a config already past it', async () => {
  const { home, call } = probe();
  const text = home.read(home.configPath).padEnd(1024 * 1024);
  home.write(home.configPath, text);
  const attaching = call('config.attach', { agent: 'coder', id: 'local/probe' });
  await expect(attaching).rejects.toMatchObject({ code: 'too_large' });
  expect(home.read(home.configPath) === text).toBe(true);
  home.write(home.configPath, `${text} `);
  await expect(call('config.read')).rejects.toMatchObject({ code: 'too_large' });
});

test('several processes saving at once lose no edit', async () => {
  const home = new TestHome();
  const ids = (prefix) => [...'abcdef'].map((letter) => `local/${prefix}-${letter}`);
  for (const id of ids('new')) home.hook(id.slice('local/'.length));
  home.config({ coder: ids('old') });
  const runs = await Promise.all([
    ...ids('new').map((id) => home.cli(['attach', id])),
    ...ids('old').map((id) => home.cli(['detach', id])),
  ]);
  expect(runs.map(({ stderr }) => stderr).join('')).toBe('');
  expect(listIn(home.read(home.configPath)).sort()).toEqual(ids('new'));
});

test('a writer killed in mid-save leaves the old or the new file, whole', async () => {
  const { home } = probe();
  const configWith = (use) =>
    JSON.stringify({
      default_agent: 'coder',
      vars: 'x'.repeat(1_000_000),
      agents: { coder: { hooks: { use } } },
    });
  const versions = [configWith([]), configWith(['local/probe'])];
  const isTemporary = (name) => name.startsWith('.raw-write-');
  const moments = [
    (event, name) => event === 'rename' && isTemporary(name),
    (event, name) => event === 'change' && isTemporary(name),
    (_, name) => name === 'config.json',
  ];
  for (const isMoment of moments) {
    home.write(home.configPath, versions[0]);
    const child = home.spawn(['attach', 'local/probe']);
    const exited = once(child, 'exit');
    const watcher = watch(home.rawDir);
    await new Promise((resolve) =>
      watcher.on('change', (...change) => isMoment(...change) && resolve(child.kill('SIGKILL'))),
    );
    watcher.close();
    await exited;
    expect(versions.includes(home.read(home.configPath))).toBe(true);
    for (const name of readdirSync(home.rawDir).filter(isTemporary)) {
      expect(statSync(join(home.rawDir, name)).mode & 0o077).toBe(0);
      rmSync(join(home.rawDir, name));
    }
  }
  // The lock of the dead writer does not stop the next.
  expect((await home.cli(['detach', 'local/probe'])).status).toBe(0);
  expect(home.read(home.configPath) === versions[0]).toBe(true);
});
