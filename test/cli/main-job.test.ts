import { expect, test } from 'vitest';
import { TestHome } from '../support/home.ts';
import { configWith, writeGuardAndAudit } from '../support/main-job.ts';
import { statuses } from '../support/rig.ts';

test('a guard is attached, moved to the top, fired, and its receipts are kept', async () => {
  const home = new TestHome();
  writeGuardAndAudit(home);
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
