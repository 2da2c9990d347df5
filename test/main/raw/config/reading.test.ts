import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openApp } from '../../../support/app.ts';
import { linkKit, saveInherited } from '../../../support/bound-agent.ts';
import { TestHome } from '../../../support/home.ts';
import { codes, probe } from '../../../support/rig.ts';

const KEY = 'sk-very-secret';
const ATTACH = { agent: 'coder', id: 'local/probe' };

test('the default config follows XDG_CONFIG_HOME unless that is empty, and may be missing', async () => {
  const home = new TestHome();
  const read = (options) => openApp(home, options).call('config.read');
  expect(await read()).toMatchObject({ path: home.configPath, revision: 'missing', agents: [] });
  expect((await read({ env: { XDG_CONFIG_HOME: '' } })).path).toBe(
    join(home.root, '.config/raw/config.json'),
  );
  await expect(read({ configPath: home.configPath })).rejects.toMatchObject({
    code: 'config_missing',
  });
});

test('an edit with no config creates nothing', async () => {
  const home = new TestHome();
  const editing = openApp(home).call('config.order', { agent: 'coder', hooks: [] });
  await expect(editing).rejects.toMatchObject({ code: 'agent_not_found' });
  expect(existsSync(home.configPath)).toBe(false);
});

test.each([
  ['cut off', `{\n"models": {"m": {"api_key": "${KEY}`, 'line 2, column 29: the file ends'],
  ['with a comment', `{\n  // ${KEY}\n}`, 'line 2, column 3: JSON has no comments'],
  ['with a bare value', `{"api_key": ${KEY}}`, 'line 1, column 13'],
  [
    'with a repeated key',
    '{"agents": {},\n"agents": {}}',
    'line 2, column 1: the key agents is repeated',
  ],
  ['that is empty', '', 'the file is empty'],
  ['that is a list', '[]', 'one JSON object'],
])('a config %s is explained, and never taken as empty or overwritten', async (_, text, cause) => {
  const { home, call, fire } = probe();
  home.write(home.configPath, text);
  const attempts = [
    call('config.read'),
    call('config.attach', ATTACH),
    call('config.detach', ATTACH),
    fire(),
  ];
  for (const { reason } of await Promise.allSettled(attempts)) {
    expect(reason).toMatchObject({
      code: 'config_invalid',
      message: expect.stringContaining(cause),
    });
    expect(JSON.stringify([reason.message, reason.details])).not.toContain(KEY);
  }
  expect(home.read(home.configPath)).toBe(text);
});

test('an agent whose name only looks the same is not taken, and the cause is named', async () => {
  const { home, call } = probe();
  home.config({ ['Zoë'.normalize('NFD')]: [] });
  await expect(call('hooks.check', { agent: 'Zoë' })).rejects.toThrow(
    'accents encoded in another way',
  );
});

test('no key in the config is in any answer', async () => {
  const { home, call, fire } = probe();
  home.write(home.configPath, {
    default_agent: 'coder',
    models: { m: { api_key: KEY } },
    mcp: { servers: { s: { env: { TOKEN: KEY }, headers: { Authorization: KEY } } } },
    stray: KEY,
    agents: { coder: { model: { api_key: KEY }, extra: KEY, tools: { rules: [{ match: KEY }] } } },
  });
  const answers = [await call('config.attach', ATTACH), await fire()];
  for (const channel of ['config.read', 'hooks.list', 'hooks.check'])
    answers.push(await call(channel));
  expect(JSON.stringify(answers)).not.toContain(KEY);
});

test.each([
  [{ hooks: ['local/x'] }, 'error config_hooks hooks'],
  [{ hooks: { use: 'local/x' } }, 'error config_hooks hooks.use'],
  [{ hooks: { use: [], enabled: false } }, 'error config_hooks hooks.enabled'],
  [{ hooks: { use: ['guard'] } }, 'error hook_id_invalid hooks.use[0]'],
  [{ hooks: { use: ['local/x', 'local/x'] } }, 'error hook_repeated hooks.use[1]'],
  [{ tools: {} }, 'warning config_structure tools.use'],
  [
    { tools: { use: [], rules: [{ match: '*', effect: 'deny', when: {} }] } },
    'warning config_structure tools.rules[0]',
  ],
  [{ model: 'gone' }, 'warning config_structure model'],
  [{ model: 'cli' }, 'warning agent_runs_no_hooks model'],
])('an agent with %j gives %s', async (keys, expected) => {
  const { home, call } = probe();
  home.write(home.configPath, {
    models: { m: {}, cli: { method: 'codex-cli' } },
    agents: { coder: { model: 'm', tools: { use: [] }, ...keys } },
  });
  const { findings } = await call('config.read');
  const told = ({ severity, code, path }) =>
    `${severity} ${code} ${path.replace('agents.coder.', '')}`;
  expect(findings.map(told)).toEqual([expected]);
});

test('a list of the wrong shape is not overwritten, and a faulty one can be repaired', async () => {
  const { home, call } = probe();
  home.config({ coder: { hooks: ['local/old'] } });
  await expect(call('config.attach', ATTACH)).rejects.toMatchObject({ code: 'config_invalid' });
  home.config({ coder: ['guard', 'local/gone', 'local/probe'] });
  await call('config.detach', { agent: 'coder', id: 'local/gone' });
  expect((await call('config.detach', { agent: 'coder', id: 'guard' })).hooks).toEqual([
    'local/probe',
  ]);
});

describe('a bound agent', () => {
  function bound(keys) {
    const rig = probe();
    const { hooks } = linkKit(rig.home);
    rig.home.config({ coder: { from: 'pkg/kit/agents/coder', ...keys } });
    const saved = () => JSON.parse(rig.home.read(rig.home.configPath)).agents.coder;
    return { ...rig, inherited: hooks, saved };
  }

  test('runs the inherited list, and its first edit writes that out, with a warning', async () => {
    const { home, call, fire, inherited, saved } = bound();
    const before = home.read(home.configPath);
    expect((await fire()).steps.map(({ id }) => id)).toEqual(inherited);
    expect(codes((await call('config.attach', ATTACH)).warnings)).toEqual(['list_overridden']);
    expect(saved().overrides).toEqual({ hooks: { use: [...inherited, 'local/probe'] } });
    expect((await call('config.detach', ATTACH)).warnings).toEqual([]);
    await saveInherited(call, 'coder');
    expect(home.read(home.configPath)).toBe(before);
  });

  test('can be given the inherited list as its own, and gives it up only as it was last seen', async () => {
    const { call, inherited, saved } = bound();
    await saveInherited(call, 'coder', { inherits: false });
    await expect(saveInherited(call, 'coder', { expected: [] })).rejects.toMatchObject({
      code: 'conflict',
    });
    expect(saved().overrides.hooks.use).toEqual(inherited);
  });

  test('takes an override whole', async () => {
    const tools = { use: ['builtin/bash'], rules: [{ match: '*', effect: 'ask' }] };
    const { fire } = bound({ overrides: { hooks: { use: [] }, tools } });
    expect(await fire()).toMatchObject({ verdict: 'ask', steps: [] });
  });

  test('cannot start with hooks beside from', async () => {
    await expect(bound({ hooks: { use: [] } }).fire()).rejects.toThrow(
      'may not stand beside "from"',
    );
  });

  test('is not edited while its package is missing', async () => {
    const { call } = bound({ from: 'pkg/gone/agents/coder' });
    await expect(call('config.attach', ATTACH)).rejects.toMatchObject({ code: 'bound_agent' });
  });
});
