import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { TEMPLATES } from '#shared/editor/templates.ts';
import { openApp } from '../support/app.ts';
import { ROOT, TestHome } from '../support/home.ts';

const id = 'local/made';

/** A hook made from a template, with notifiers that write down their arguments and show nothing. */
async function made(template) {
  const home = new TestHome();
  home.config({ coder: [id] });
  for (const name of ['notify-send', 'osascript'])
    home.write(`bin/${name}`, '#!/bin/sh\nprintf "%s\\n" "$@" >>"$HOME/notices"\n', 0o755);
  const PATH = join(home.root, 'bin') + delimiter + home.env.PATH;
  const { call } = openApp(home, { env: { PATH } });
  await call('editor.create', { id, template });
  const fire = async (spec, cwd = home.project) => {
    const { steps } = await call('run.fire', { target: { hook: id }, spec, cwd });
    return { ...steps[0].receipt, reason: steps[0].reason };
  };
  return { home, call, fire };
}

const written = (path) => ({
  event: 'PostToolUse',
  tool: 'builtin/write_file',
  arguments: { path, content: '' },
});

test('every template folder is offered', () => {
  expect(readdirSync(join(ROOT, 'resources/templates')).sort()).toEqual(
    TEMPLATES.map((each) => each.id).sort(),
  );
});

test.each(TEMPLATES)('$id has no finding and passes its saved cases', async (template) => {
  const { home, call } = await made(template.id);
  expect(await call('hooks.inspect', { id })).toMatchObject({
    findings: [],
    events: expect.arrayContaining([template.event]),
  });
  const { cases } = await call('cases.list', { subject: { hook: id } });
  expect(cases.map((each) => each.expect.fires)).toEqual(expect.arrayContaining([true, false]));
  const { passed, suites } = await call('cases.run');
  expect(suites.flatMap(({ results }) => results.flatMap(({ failures }) => failures))).toEqual([]);
  expect(passed).toBe(cases.length);

  home.config({
    coder: {
      tools: {
        use: ['builtin/bash', 'builtin/write_file'],
        rules: template.rule ? [template.rule.entry] : [],
      },
    },
  });
  expect((await call('hooks.check')).findings).toEqual([]);
});

test('format after edit formats a file of the project once, and none outside it', async () => {
  const { home, fire } = await made('format-after-edit');
  const early = await fire(written(home.write('my project/early.js', 'let a=1')));
  expect(early.message).toMatch(/Prettier 3 is not installed/);
  mkdirSync(join(home.project, 'node_modules'));
  symlinkSync(join(ROOT, 'node_modules/prettier'), join(home.project, 'node_modules/prettier'));
  const [inside, outside] = ['my project/a.js', 'my project 2/a.js'].map((path) =>
    home.write(path, 'let a=1'),
  );
  for (const path of [inside, inside, outside])
    expect(await fire(written(path))).toMatchObject({ outcome: 'continued' });
  expect([home.read(inside), home.read(outside)]).toEqual(['let a = 1;\n', 'let a=1']);
  const broken = home.write('my project/b.js', 'let (');
  expect(await fire(written(broken))).toMatchObject({ message: 'could not format b.js' });
});

test('the audit log has one line for a repeated request, and no file content', async () => {
  const { home, fire } = await made('audit-log');
  const request = { session_id: 's', turn_id: 't' };
  const write = { ...written('a.txt'), arguments: { path: 'a.txt', content: 'private' }, request };
  const list = { event: 'PostToolUseFailure', tool: 'builtin/bash', arguments: { command: 'ls' } };
  for (const spec of [write, write, list]) await fire(spec);
  const log = home.read('my project/.raw-audit/log.jsonl');
  expect(
    log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { path: 'a.txt', failed: false },
    { command: 'ls', failed: true },
  ]);
  expect(log).not.toContain('private');
});

test('the audit log writes through no link', async () => {
  const { home, fire } = await made('audit-log');
  const other = home.write('other.txt', 'mine');
  mkdirSync(join(home.project, '.raw-audit'));
  symlinkSync(other, join(home.project, '.raw-audit/last-request'));
  expect((await fire(written('a.txt'))).message).toContain('Nothing was logged');
  expect(home.read(other)).toBe('mine');
});

test('notify on stop passes the name of the project as text', async () => {
  const { home, fire } = await made('notify-on-stop');
  const project = join(home.root, '$(echo x) "y"');
  mkdirSync(project);
  expect((await fire({ event: 'Stop' }, project)).message).toBeUndefined();
  expect(home.read('notices')).toContain('Raw: $(echo x) "y"\nThe turn has ended (completed).');
});

test('keep going fits long output into a reason, and lets an interrupted turn end', async () => {
  const { home, fire } = await made('keep-going');
  home.write('my project/package.json', { scripts: { test: 'node check.js' } });
  home.write(
    'my project/check.js',
    `console.error('✗'.repeat(5000), 'the end'); process.exitCode = 1;`,
  );
  expect(await fire({ event: 'Stop' })).toMatchObject({
    outcome: 'denied',
    reason: expect.stringContaining('the end'),
  });
  expect(await fire({ event: 'Stop', request: { run: { status: 'cancelled' } } })).toMatchObject({
    outcome: 'continued',
  });
});

test('secrets in prompts names each kind, and never the secret', async () => {
  const { fire } = await made('prompt-secrets');
  const secrets = [
    `ghp_${'a'.repeat(36)}`,
    `sk-${'a1'.repeat(20)}`,
    `postgres://me:${'x'.repeat(9)}@db`,
  ];
  const { reason } = await fire({ event: 'UserPromptSubmit', input: secrets.join('\n') });
  expect(reason).toMatch(/GitHub token.*model API key.*password in a URL/);
  for (const secret of secrets) expect(reason).not.toContain(secret);
  const input =
    'Set postgres://me:${PASSWORD}@db for task-runner-with-a-long-name-from-2024-or-later';
  expect(await fire({ event: 'UserPromptSubmit', input })).toMatchObject({ outcome: 'continued' });
});
