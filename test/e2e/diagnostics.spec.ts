import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

test("the window's own fault is logged, and is in the copied diagnostics", async ({
  home,
  launch,
}) => {
  home.config();
  const { page } = await launch({ route: '/settings' });
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(() => {
    dispatchEvent(new ErrorEvent('error', { error: new RangeError('hunter2') }));
  });
  const log = join(home.stateDir, 'faults.log');
  await expect(page.getByText(`The fault is logged in ${log}.`).first()).toBeVisible();

  await page.getByRole('button', { name: 'Copy diagnostics' }).click();
  await expect(page.getByText('Copied', { exact: true }).first()).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(JSON.parse(copied)).toMatchObject({
    log,
    faults: [{ source: 'window', name: 'RangeError' }],
    problems: [],
  });
  expect(copied + home.read(log)).not.toContain('hunter2');
});
