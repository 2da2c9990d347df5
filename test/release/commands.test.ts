import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/home.ts';
import { SKIPPED } from './journeys.ts';
import { observeFlags, observeJourney } from './observe.ts';
import { FIXTURES } from './released-home.ts';

const released = JSON.parse(readFileSync(join(FIXTURES, 'commands.json'), 'utf8'));

const lost = (before, now = []) => before.filter((each) => !now.includes(each));

test('every released command keeps its flags', async () => {
  const current = await observeFlags(CLI);
  for (const [command, flags] of Object.entries(released.flags))
    expect.soft(lost(flags, current[command]), `flags lost by "${command}"`).toEqual([]);
});

for (const [journey, answers] of Object.entries(released.journeys)) {
  test.skipIf(SKIPPED[journey])(
    `${journey}: the commands keep their exit codes and JSON fields`,
    async () => {
      const current = await observeJourney(journey, CLI);
      expect(current.map(({ line }) => line)).toEqual(answers.map(({ line }) => line));
      for (const [index, { line, status, fields }] of answers.entries()) {
        expect.soft(current[index].status, `exit code of "${line}"`).toBe(status);
        expect.soft(lost(fields, current[index].fields), `fields lost by "${line}"`).toEqual([]);
      }
    },
  );
}
