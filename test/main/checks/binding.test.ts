import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codes, probe, when } from '../../support/rig.ts';

const everyCommand = when('*', 'command', 'rm');

test('a condition binds only to the tools that the agent selects and no rule hides', async () => {
  const use = ['builtin/bash', 'builtin/read_file'];
  const findings = (tools) => probe(everyCommand, { tools }).findings();
  expect(await findings({ use: ['builtin/bash'] })).toEqual([]);
  expect(await findings({ use, rules: [{ match: '*/read_file', effect: 'deny' }] })).toEqual([]);
  expect(await findings({ use, rules: [{ match: '*/read_file', effect: 'ask' }] })).toMatchObject([
    {
      severity: 'error',
      code: 'when_field_unknown',
      agent: 'coder',
      path: 'events[0].when.any',
      message: expect.stringContaining('builtin/read_file'),
      fix: expect.stringContaining('builtin/bash'),
    },
  ]);
});

test('a hook that no agent selects gets a warning, and attaching it is refused unless forced', async () => {
  const { home, call } = probe(everyCommand);
  home.config({ coder: [] });
  const attach = (force) => call('config.attach', { agent: 'coder', id: 'agent/probe', force });
  expect((await call('hooks.check', { ids: ['agent/probe'] })).findings).toMatchObject([
    { severity: 'warning', code: 'when_field_unknown' },
  ]);
  await expect(attach(false)).rejects.toMatchObject({ code: 'when_field_unknown' });
  expect((await attach(true)).hooks).toEqual(['agent/probe']);
});

test.each([
  ['builtin/bash', 'cmd', 'arguments', 'command'],
  ['builtin/bash', 'commands[*].command', 'arguments', 'command'],
  ['builtin/read_file', 'tool_input.file_path', 'arguments', 'path'],
  ['builtin/edit_file', 'file_path', 'effects', 'files[*].path'],
])('on %s, %s is repaired to the %s at %s', async (match, written, source, any) => {
  const { call } = probe(when(match, written, 'x'));
  await call('hooks.fix', { ids: ['agent/probe'] });
  const { findings, manifest } = await call('hooks.inspect', { id: 'agent/probe' });
  expect(findings).toEqual([]);
  expect(manifest.events[0].when).toEqual({ source, any, regex: 'x' });
});

test.each([
  ['builtin/todo', 'todos[*].status', 'x', 'The arguments of builtin/todo have'],
  ['builtin/todo', 'todos[*].title', 'x', 'Did you mean "any": "title"?'],
  ['builtin/bash', 'comand', 'x', 'Did you mean "any": "command"?'],
  ['builtin/bash', 'timeout_s', '^60$', 'Did you mean "any": "timeout"?'],
  ['builtin/edit_file', 'path', '^src/', 'Did you mean "source": "effects"'],
])('on %s, %s with the regex %s is left to its author', async (match, any, regex, advice) => {
  const { call } = probe(when(match, any, regex));
  await call('hooks.fix', { ids: ['agent/probe'] });
  const { findings, manifest } = await call('hooks.inspect', { id: 'agent/probe' });
  expect(manifest.events[0].when).toEqual({ source: 'arguments', any, regex });
  expect(findings).toMatchObject([{ fix: expect.stringContaining(advice) }]);
});

test('a fix keeps a version, from which the hook can be restored', async () => {
  const { home, call, folders } = probe(when('builtin/bash', 'cmd', 'x'));
  const id = 'agent/probe';
  const manifest = () => home.read(join(folders.probe, 'hook.json'));
  const before = manifest();
  await call('hooks.fix', { ids: [id] });
  expect(manifest()).not.toBe(before);
  const { versions } = await call('editor.versions', { id });
  expect(versions.map(({ note }) => note)).toEqual(['Applied fixes', 'Before the first edit']);
  await call('editor.restore', { id, version: 1 });
  expect(manifest()).toBe(before);
});

test("a local tool's schemas are read from its tool.json, and its code is not", async () => {
  const rig = (hook) => {
    const made = probe(hook, { tools: { use: ['local/deploy'] } });
    const folder = join(made.home.rawDir, 'tools/deploy');
    made.home.write(
      join(folder, 'index.mjs'),
      `(await import('fs')).mkdirSync(import.meta.dirname + '/ran')`,
    );
    made.home.write(join(folder, 'tool.json'), {
      name: 'ship',
      input_schema: { type: 'object', properties: { target: { type: 'string' } } },
      effects_schema: { properties: { hosts: { items: { type: 'string' } } } },
      condition_sources: ['arguments', 'effects'],
    });
    return { ...made, ran: join(folder, 'ran') };
  };
  expect(await rig(when('local/*', 'hosts[*]', 'prod', 'effects')).findings()).toEqual([]);
  expect(codes(await rig(when('local/*', 'host', 'prod')).findings())).toEqual([
    'when_field_unknown',
  ]);
  const { fire, ran } = rig(when('local/*', 'target', 'prod'));
  expect(await fire({ tool: 'local/deploy', arguments: { target: 'prod' } })).toMatchObject({
    steps: [{ status: 'ran' }],
    request: { tool: { identity: 'local/deploy', name: 'ship' } },
  });
  expect(existsSync(ran)).toBe(false);
});

test.each([
  ['mcp/git/push', []],
  ['local/absent', [{ code: 'tool_unreadable' }]],
])('the schema of %s is said to be not checked', async (tool, aboutAgent) => {
  expect(
    await probe(when(tool, 'branch', 'main'), { tools: { use: [tool] } }).findings(),
  ).toMatchObject([
    ...aboutAgent,
    {
      severity: 'warning',
      code: 'when_not_checked',
      message: expect.stringContaining('not checked'),
    },
  ]);
});
