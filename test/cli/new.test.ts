import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TestHome } from '../support/home.ts';

test('new makes a hook that can be attached and denies at once', async () => {
  const home = new TestHome();
  home.config();
  const { stdout, status } = await home.cli(['new', 'local/guard', '--template', 'removal-guard']);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Created local\/guard[^]*Needs[^]*Misses[^]*hookbench attach local\/guard/,
  );
  await home.cli(['attach', 'local/guard', '--agent', 'coder']);
  const args = JSON.stringify({ command: 'sudo rm notes.txt' });
  const fired = await home.cli([
    'fire',
    'PreToolUse',
    '--agent',
    'coder',
    '--tool',
    'builtin/bash',
    '--args',
    args,
  ]);
  expect(fired.status).toBe(2);
});

test('new works before there is a config, and beside any other', async () => {
  const home = new TestHome();
  const local = await home.cli(['new', 'local/a', '--json']);
  expect(local.json).toEqual({
    id: 'local/a',
    folder: join(home.rawDir, 'hooks/a'),
    template: 'blank-node',
    notes: [],
  });
  const config = home.write(join(home.project, 'raw.json'), {});
  await home.cli(['new', 'agent/b', '--config', config]);
  expect(existsSync(join(home.project, 'hooks/b/hook.json'))).toBe(true);
});

test.each([
  [['guard'], 'hook_id_invalid', 'Write local/NAME'],
  [['local/My Guard'], 'hook_id_invalid', 'lower-case letter'],
  [[`local/${'a'.repeat(65)}`], 'hook_id_invalid', 'up to 63'],
  [['local/taken'], 'exists', 'already exists'],
  [['local/a', '--template', 'removal'], 'unknown_template', 'Did you mean "removal-guard"?'],
  [['agent/a', '--config', 'typo/raw.json'], 'config_missing', 'There is no config'],
])('new %j is refused', async (args, code, words) => {
  const home = new TestHome();
  home.hook('taken');
  const { status, json } = await home.cli(['new', ...args, '--json']);
  expect([status, json.error.code]).toEqual([1, code]);
  expect(json.error.message).toContain(words);
});
