import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { canFillDisk, cliOnFullDisk, cliWithReadOnly } from '../../../support/bad-disk.ts';
import { TestHome } from '../../../support/home.ts';

const ATTACH = ['attach', 'local/guard', '--json'];
const FIRE = ['fire', 'PreToolUse', '--hook', 'local/guard', '--json'];

function prepared() {
  const home = new TestHome();
  home.config();
  home.hook('guard', { sh: 'exit 2' });
  return { home, before: home.read(home.configPath) };
}

function expectUntouched(home, before) {
  expect(home.read(home.configPath)).toBe(before);
  expect(readdirSync(home.rawDir).sort()).toEqual(['config.json', 'hooks']);
}

describe.skipIf(!canFillDisk)('on a full disk', () => {
  test.each([
    ['the lock', 0],
    ['the new config', 4096],
  ])('an edit with no room for %s says so and leaves nothing behind', (_, spareBytes) => {
    const { home, before } = prepared();
    const { status, json } = cliOnFullDisk(home, home.rawDir, ATTACH, { spareBytes });
    expect([status, json.error.code]).toEqual([1, 'disk_full']);
    expect(json.error.message).toContain(home.configPath);
    expectUntouched(home, before);
  });

  test('a run with no room for its snapshot says so, and works once there is room', async () => {
    const { home } = prepared();
    const { status, json } = cliOnFullDisk(home, home.stateDir, FIRE, { spareBytes: 8192 });
    expect([status, json.error.code]).toEqual([1, 'disk_full']);
    expect(json.error.message).toContain(home.stateDir);
    expect((await home.cli(FIRE)).json.verdict).toBe('deny');
  });

  test('a verdict stands when its receipt cannot be stored', () => {
    const { home } = prepared();
    const { status, json } = cliOnFullDisk(home, home.stateDir, FIRE, { spareBytes: 5 * 4096 });
    expect([status, json.verdict]).toEqual([2, 'deny']);
    expect(json.warnings).toMatchObject([{ code: 'receipts_not_stored' }]);
  });
});

describe('in a read-only folder', () => {
  test('an edit says so and changes nothing', () => {
    const { home, before } = prepared();
    const { status, json } = cliWithReadOnly(home, home.rawDir, ATTACH);
    expect([status, json.error.code]).toEqual([1, 'permission']);
    expect(json.error.message).toContain(home.rawDir);
    expectUntouched(home, before);
  });

  test('hooks are still checked and run', () => {
    const { home } = prepared();
    expect(cliWithReadOnly(home, home.rawDir, ['check', '--json']).status).toBe(0);
    expect(cliWithReadOnly(home, home.rawDir, FIRE).json.verdict).toBe('deny');
  });

  test('a run that cannot keep its snapshot names the folder', () => {
    const { home } = prepared();
    const { status, json } = cliWithReadOnly(home, home.stateDir, FIRE);
    expect([status, json.error.code]).toEqual([1, 'permission']);
    expect(json.error.message).toContain(home.stateDir);
  });
});
