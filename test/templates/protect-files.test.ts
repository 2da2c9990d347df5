// Every command here is text for the guard to read. None is run.
import { expect, test } from 'vitest';
import choices from '../../resources/templates/protect-files/guard.json';
import { guardWith } from '../shared/guard/setup.ts';

const { starts, judge } = guardWith(choices);
const denies = (call) => starts(call) && judge(call).verdict === 'deny';
const write = (path) => ({ identity: 'builtin/write_file', arguments: { path, content: '' } });

test.each([
  '.env',
  'api/.ENV.production.local',
  '.git/config',
  '/home/me/.ssh/config',
  'a.pem',
  'b/c.key',
])('denies writing %j, and allows reading it', (path) => {
  expect([write(path), `echo x > ${path}`, `rm ${path}`].map(denies)).toEqual([true, true, true]);
  const read = { identity: 'builtin/read_file', arguments: { path } };
  expect([read, `cat ${path}`].map(denies)).toEqual([false, false]);
});

test.each(['.env.example', '.env.local.sample', '.gitignore', '.github/ci.yml', 'keys.ts'])(
  'allows writing %j',
  (path) => expect(denies(write(path))).toBe(false),
);

test('leaves Git its own folder', () =>
  expect(denies('git add -A && git commit -m x')).toBe(false));
