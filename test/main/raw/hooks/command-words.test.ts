import { expect, test } from 'vitest';
import { splitCommand } from '#main/raw/hooks/command-words.ts';

const split = (line) => splitCommand(line, [], { entries: new Map() });

test.each([
  ['node ./i.mjs --msg="a b"', ['./i.mjs', '--msg=a b']],
  [`node -e 'a | $b' ""`, ['-e', 'a | $b', '']],
])('%s is split as a shell splits it', (line, args) => {
  expect(split(line).action.edits.map(({ value }) => value)).toEqual(['node', args]);
});

test.each([
  'DEBUG=1 node ./i.mjs',
  'node *.mjs',
  'node ~/i.mjs',
  'node "$X"',
  'node a > b',
  'node a && b',
  'node "a',
  'node lib\\i.mjs',
  'source a',
])('%s gets no automatic fix', (line) => {
  expect(split(line).code).toBe('command_has_arguments');
  expect(split(line).action).toBeUndefined();
});
