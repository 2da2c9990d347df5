import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';

const hook = { hook: 'local/guard' };
const agent = { agent: 'coder' };

function setUp(sh = 'exit 0') {
  const home = new TestHome();
  home.config({ coder: ['local/guard', 'local/audit'] });
  const folder = home.hook('guard', { sh });
  home.hook('audit');
  const { call } = openApp(home);
  const of = async (target) => (await call('run.fingerprint', { target })).fingerprint;
  return { home, folder, call, of };
}

test('every kind of result carries the fingerprint of its target', async () => {
  const { call, of } = setUp();
  const cases = [{ name: 'a', event: 'Stop', expect: {} }];
  const results = [
    await call('run.fire', { target: agent, spec: { event: 'Stop' } }),
    await call('run.simulate', {
      target: agent,
      script: '{"steps":[{"do":"prompt","input":"a"}]}',
    }),
    await call('backtest.run', { target: agent }),
    (await call('cases.run', { subjects: [agent], cases })).suites[0].results[0],
  ];
  const now = await of(agent);
  expect(now).toMatch(/^[0-9a-f]{64}$/);
  expect(results.map(({ fingerprint }) => fingerprint)).toEqual([now, now, now, now]);
});

test('it changes with a file, a mode, a draft, the order and the rules', async () => {
  const { home, folder, of } = setUp();
  const seen = [await of(agent)];
  seen.push(await of({ ...agent, hooks: ['local/audit', 'local/guard'] }));
  seen.push(await of({ ...agent, drafts: { 'local/guard': { 'run.sh': 'exit 2' } } }));
  home.write(join(folder, 'rules.txt'), 'a');
  seen.push(await of(agent));
  chmodSync(join(folder, 'rules.txt'), 0o444);
  seen.push(await of(agent));
  const config = JSON.parse(home.read(home.configPath));
  const { coder } = config.agents;
  coder.tools = { ...coder.tools, rules: [{ match: 'builtin/bash', effect: 'ask' }] };
  home.write(home.configPath, config);
  seen.push(await of(agent));
  expect(new Set(seen.filter(Boolean)).size).toBe(6);
});

test('it stays when something else changes, or a draft is saved as it is', async () => {
  const { home, folder, of } = setUp();
  const ofDraft = await of({ ...hook, drafts: { 'local/guard': { 'run.sh': 'exit 2' } } });
  home.write(join(folder, 'run.sh'), 'exit 2');
  home.hook('audit', { sh: 'exit 1' });
  home.config({ coder: [] });
  expect(await of(hook)).toBe(ofDraft);
  expect(await of({ hook: 'local/gone' })).toBeUndefined();
});

test('cases that ran while the hook was edited carry the fingerprint of what ran', async () => {
  const { home, folder, call, of } = setUp();
  const before = await of(hook);
  const cases = ['a', 'b'].map((name) => ({ name, event: 'PreToolUse', expect: { fires: true } }));
  const progress = () => home.write(join(folder, 'run.sh'), 'exit 1');
  const { suites } = await call('cases.run', { subjects: [hook], cases }, { progress });
  const asBefore = { passed: true, fingerprint: before };
  expect(suites[0].results).toMatchObject([asBefore, asBefore]);
  expect(await of(hook)).not.toBe(before);
});
