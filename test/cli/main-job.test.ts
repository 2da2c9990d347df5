import { expect, test } from 'vitest';
import { TestHome } from '../support/home.ts';
import { statuses } from '../support/rig.ts';

const GUARD = `
import { json } from 'node:stream/consumers';
const { event, tool } = await json(process.stdin);
const reply = event === 'PreToolUse'
  ? { decision: 'deny', reason: 'Ask before deleting' }
  : { message: tool.name + ' failed' };
console.log(JSON.stringify(reply));
`;

const configWith = (list) =>
  `\uFEFF{\r\n\t"models": {"m": {"api_key": "sk-1", "max": 1e3}},\r\n\t"agents": {"coder": {\r\n\t\t"model": "m", "later": 1.50,\r\n\t\t"tools": {"use": ["builtin/bash"]},\r\n\t\t"hooks": {"use": ${list}}\r\n\t}}\r\n}`;

test('a guard is attached, moved to the top, fired, and its receipts are kept', async () => {
  const home = new TestHome();
  home.write(home.configPath, configWith('["local/audit"]'));
  home.hook('audit');
  const when = { source: 'arguments', any: 'command', regex: '(^|[;&|()\\n])\\s*rm(\\s|$)' };
  home.hook('guard', {
    events: [{ name: 'PreToolUse', match: 'builtin/bash', when }, { name: 'PostToolUseFailure' }],
    command: 'node',
    args: ['./index.mjs'],
    files: { 'index.mjs': GUARD },
  });
  const run = (...words) => home.cli([...words, '--agent', 'coder', '--json']);
  const fire = (event, command) =>
    run('fire', event, '--tool', 'builtin/bash', '--args', JSON.stringify({ command }));

  expect((await run('attach', 'agent/guard')).json.hooks).toEqual(['local/audit', 'agent/guard']);
  expect((await run('order', 'agent/guard', 'local/audit')).json.hooks).toEqual([
    'agent/guard',
    'local/audit',
  ]);
  expect(await run('check', '--strict')).toMatchObject({ status: 0, json: { findings: [] } });

  const receipt = {
    id: 'agent/guard',
    event: 'PreToolUse',
    outcome: 'denied',
    durationMs: expect.any(Number),
  };
  const denied = await fire('PreToolUse', 'cd out; rm -r x');
  expect(denied).toMatchObject({
    status: 2,
    json: { verdict: 'deny', reason: 'Ask before deleting' },
  });
  expect(denied.json.steps).toEqual([
    expect.objectContaining({ id: 'agent/guard', status: 'ran', hints: [], receipt }),
    { id: 'local/audit', status: 'not_reached' },
  ]);

  const allowed = await fire('PreToolUse', 'printf hi');
  expect([allowed.status, allowed.json.verdict, ...statuses(allowed.json)]).toEqual([
    0,
    'continue',
    'skipped',
    'ran',
  ]);
  expect(allowed.json.steps[0].why).toContain('"printf hi"');

  expect((await home.cli(['fire', 'PostToolUseFailure', '--agent', 'coder'])).stdout).toContain(
    'bash failed',
  );

  expect((await home.cli(['receipts', 'list', '--json'])).json).toMatchObject({
    total: 3,
    receipts: [
      { id: 'agent/guard', event: 'PostToolUseFailure', message: 'bash failed' },
      { id: 'local/audit', outcome: 'continued' },
      {
        ...receipt,
        reason: 'Ask before deleting',
        agent: 'coder',
        tool: { arguments: { command: 'cd out; rm -r x' } },
      },
    ],
  });
  expect(home.read(home.configPath)).toBe(configWith('["agent/guard", "local/audit"]'));
});
