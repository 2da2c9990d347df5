import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { sampleWorkspace } from '#main/platform/app/workspace.ts';
import { recordTestRuns } from '#main/history/record.ts';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import { testRun } from '../../support/test-run.ts';

test('a test run is announced, marked with its snapshot and there after a restart', async () => {
  const home = new TestHome();
  const first = openApp(home);
  const heard = [];
  first.app.subscribe(({ event }) => heard.push(event));
  const io = { stdin: '{}', stdout: '', stderr: 'note' };
  await recordTestRuns(first.app, [testRun({ outcome: 'denied', reason: 'No', io })]);
  await vi.waitFor(() => expect(heard).toContain('receipts.changed'));
  await first.app.close();

  const { call } = openApp(home);
  const [{ key }] = (await call('receipts.latest')).receipts;
  expect(await call('receipts.detail', { key })).toMatchObject({
    id: 'local/guard',
    source: 'test',
    snapshot: 'abc123',
    reason: 'No',
    tool: { identity: 'builtin/bash', arguments: { command: 'ls' } },
    conversation: { id: 'test-1', cwd: '/project' },
    replayable: true,
    io,
  });
});

test('concurrent calls are all stored, even when the app closes without waiting', async () => {
  const home = new TestHome();
  const { app } = openApp(home);
  for (let run = 0; run < 200; run++) {
    void recordTestRuns(app, [testRun({ id: `local/h${run % 50}`, at: 1000 + run })]);
  }
  await app.close();
  const { receipts } = await openApp(home).call('receipts.latest');
  expect(receipts.map(({ at }) => at).sort()).toEqual(
    Array.from({ length: 50 }, (_, n) => 1150 + n),
  );
});

test.skipIf(process.platform === 'win32')('only the user can read the files', async () => {
  const home = new TestHome();
  await recordTestRuns(openApp(home).app, [testRun()]);
  const modes = readdirSync(home.stateDir).map((name) => statSync(join(home.stateDir, name)).mode);
  expect(modes.map((mode) => mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  expect(statSync(home.stateDir).mode & 0o777).toBe(0o700);
});

test("the sample's runs stay out of the real timeline", async () => {
  const home = new TestHome();
  const sample = openApp(home, { configPath: sampleWorkspace(home.env).configPath });
  await recordTestRuns(sample.app, [testRun()]);
  expect((await sample.call('receipts.latest')).receipts).toHaveLength(1);
  expect(await openApp(home).call('receipts.latest')).toEqual({ receipts: [] });
  expect(existsSync(join(home.stateDir, 'receipts.sqlite'))).toBe(false);
});
