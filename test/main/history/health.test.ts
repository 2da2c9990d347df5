import { expect, test } from 'vitest';
import { recordTestRuns } from '#main/history/record.ts';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import { testRun } from '../../support/test-run.ts';

const RUNS = {
  '.': {},
  d: { outcome: 'denied' },
  E: { outcome: 'error', code: 'exit' },
  a: { outcome: 'error', code: 'aborted' },
};

/** `story` has a letter for each run, oldest first; a run's time is its index. */
async function healthOf(story, filter) {
  const { app, call } = openApp(new TestHome());
  await recordTestRuns(
    app,
    [...story].map((letter, at) => testRun({ ...RUNS[letter], at })),
  );
  return (await call('receipts.health', { filter })).hooks[0];
}

test.each([
  ['three errors in a row', '.....EEE', { since: 5, errors: 3, runs: 3 }],
  ['a rise in errors', '.'.repeat(40) + 'E.'.repeat(8), { since: 40, errors: 8, runs: 16 }],
  ['two errors', '.....EE', undefined],
  ['a recovery', '...EEEE..', undefined],
  ['a hook that was always flaky', 'E.'.repeat(40), undefined],
  ['denials', '...dddd', undefined],
  ['interrupts', '...aaaa', undefined],
])('failing: %s', async (_, story, failing) => {
  expect((await healthOf(story)).failing).toEqual(failing);
});

test('a filter that hides good runs makes no hook look broken', async () => {
  expect(await healthOf('E...E...E...', { outcome: 'error' })).toMatchObject({
    errors: 3,
    failing: undefined,
  });
});

test('the trend divides the period evenly', async () => {
  const { trend } = await healthOf('.'.repeat(46) + 'EE');
  expect(trend).toEqual({ runs: Array(24).fill(2), errors: [...Array(23).fill(0), 2] });
});

test('selected hooks with no receipt are listed with their agents', async () => {
  const home = new TestHome();
  home.config({ coder: ['local/guard', 'local/idle'], reviewer: ['agent/guard', 'local/idle'] });
  const { app, call } = openApp(home);
  await recordTestRuns(app, [testRun({ id: 'local/guard', agent: 'coder' })]);
  const neverFired = async (filter) => (await call('receipts.health', { filter })).neverFired;

  expect(await neverFired({})).toEqual([{ id: 'local/idle', agents: ['coder', 'reviewer'] }]);
  expect(await neverFired({ agent: 'reviewer', hook: 'guard' })).toEqual([
    { id: 'agent/guard', agents: ['reviewer'] },
  ]);
  expect(await neverFired({ outcome: 'error' })).toEqual([]);

  home.write(home.configPath, '{ "agents": ');
  expect(await call('receipts.health')).toMatchObject({ hooks: [{ count: 1 }], neverFired: [] });
});
