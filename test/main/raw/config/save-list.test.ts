import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renamePaused } from '#main/raw/config/paused.ts';
import { openApp } from '../../../support/app.ts';
import { linkKit } from '../../../support/bound-agent.ts';
import { TestHome } from '../../../support/home.ts';

const [A, B] = ['local/a', 'local/b'];
const on = (id) => ({ id, paused: false });
const off = (id) => ({ id, paused: true });

function setUp(agents) {
  const home = new TestHome();
  const configPath = home.config(agents);
  const { app, call } = openApp(home);
  const [agent] = Object.keys(agents);
  const save = (entries, expected, more) =>
    call('agents.save', { configPath, agent, entries, expected, inherits: false, ...more });
  const saved = async () => (await call('config.read')).agents[0];
  return { home, app, call, save, saved };
}

test('keeps a paused hook in our state only, for that config only', async () => {
  const { home, app, call, save, saved } = setUp({ ['__proto__']: [A, B] });
  await save([off(A), on(B)], [A, B]);
  expect((await saved()).hooks).toEqual([B]);
  expect(home.read(home.configPath)).not.toMatch(/local\/a|paused/);
  await renamePaused(app, (id) => (id === A ? 'local/z' : id));
  const entries = [off('local/z'), on(B)];
  expect(await call('agents.paused')).toEqual([{ agent: '__proto__', entries }]);

  await call('app.openConfig', { path: home.write('other.json', {}) });
  expect(await call('agents.paused')).toEqual([]);
  await expect(save([on(A)], [B])).rejects.toMatchObject({ code: 'config_closed' });
  expect(home.read('other.json')).toBe('{}\n');
});

test('a conflict changes neither file', async () => {
  const { call, save, saved } = setUp({ coder: [A, B] });
  await expect(save([off(A)], [A])).rejects.toMatchObject({
    code: 'conflict',
    details: { theirs: [A, B], ours: [] },
  });
  expect((await saved()).hooks).toEqual([A, B]);
  expect(await call('agents.paused')).toEqual([]);
});

test('with our state damaged, a list can be reordered but not paused', async () => {
  const { home, save, saved } = setUp({ coder: [A, B] });
  const state = home.write(join(home.stateDir, 'paused.json'), '{"vers');
  await save([on(B), on(A)], [A, B]);
  await expect(save([off(B), on(A)], [B, A])).rejects.toMatchObject({ code: 'state_damaged' });
  expect((await saved()).hooks).toEqual([B, A]);
  expect(home.read(state)).toBe('{"vers');
});

test("inheriting again never drops another program's override", async () => {
  const { home, call, save, saved } = setUp({ shared: { from: 'pkg/kit/agents/coder' } });
  const { hooks } = linkKit(home);
  await call('config.setHooks', { agent: 'shared', hooks: [A], expected: hooks });
  const inherit = (expected) => save(hooks.map(on), expected, { inherits: true });
  await expect(inherit([B])).rejects.toMatchObject({ code: 'conflict' });
  expect((await saved()).hooks).toEqual([A]);
  await inherit([A]);
  expect(await saved()).toMatchObject({ hooks, bound: { overridden: false } });

  await save(hooks.map(on), hooks);
  expect(await saved()).toMatchObject({ hooks, bound: { overridden: true } });
});
