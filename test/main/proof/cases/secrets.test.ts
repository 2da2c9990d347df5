import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { keychain } from '#main/platform/secrets/keychain.ts';
import { openApp } from '../../../support/app.ts';
import { TestHome } from '../../../support/home.ts';

const VALUE = 'tok_4f9a77c1e0b2d5';
const leak = {
  event: 'PreToolUse',
  arguments: { command: `curl -d ${VALUE}` },
  expect: { verdict: 'deny' },
};

/** Two hooks that deny the value, of which only `granted` is given the secret. */
function setUp() {
  const home = new TestHome();
  home.config({ coder: ['local/other', 'local/granted'] });
  const sh = `grep -q ${VALUE} && exit 2; exit 0`;
  home.hook('other', { sh });
  const secrets = [{ name: 'TOKEN', storedAt: 0, folders: [home.hook('granted', { sh })] }];
  home.write(join(home.stateDir, 'secrets.json'), { version: 1, secrets });
  vi.spyOn(keychain, 'get').mockResolvedValue(VALUE);
  const { call } = openApp(home);
  async function saveAndRun(subject) {
    const { cautions } = await call('cases.add', { subject, cases: [leak] });
    const { path } = await call('cases.list', { subject });
    const report = await call('cases.run', { subjects: [subject] });
    expect(home.read(path) + JSON.stringify(report)).not.toContain(VALUE);
    return { cautions, ...report.suites[0].results[0] };
  }
  return saveAndRun;
}

test("a case that held the hook's own secret passes, and its file does not hold it", async () => {
  expect(await setUp()({ hook: 'local/granted' })).toMatchObject({ cautions: [], passed: true });
});

test.each([{ hook: 'local/other' }, { agent: 'coder' }])(
  'a case hands no hook a secret that it is not given, and says so on saving and failing: %j',
  async (subject) => {
    const note = expect.stringContaining('[secret TOKEN] in place of a stored secret');
    expect(await setUp()(subject)).toMatchObject({
      cautions: [note],
      failures: ['Expected the verdict deny, got continue.', note],
    });
  },
);
