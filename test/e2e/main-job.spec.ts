import { holdAt, idsOf } from '../support/agent-list.ts';
import { configWith, writeGuardAndAudit } from '../support/main-job.ts';
import { expect, test } from './fixtures.ts';

test('a guard is attached, dragged to the top, fired, and its receipts are kept', async ({
  home,
  launch,
}) => {
  writeGuardAndAudit(home);
  const { page, stop } = await launch();
  const button = (name) => page.getByRole('button', { name, exact: true });

  await button('Attach hook').click();
  await page.getByRole('dialog').getByRole('searchbox').fill('agent/guard');
  await button('Attach').click();
  await expect(idsOf(page)).toHaveText(['local/audit', 'agent/guard']);
  await holdAt(page, 'agent/guard', 1);
  await page.mouse.up();
  await expect(page.getByText('Moved agent/guard to position 1 of 2')).toBeVisible();

  await page.getByRole('link', { name: 'Test on bench' }).click();
  const trace = page.getByRole('group', { name: 'Trace' });
  const steps = trace.getByRole('list', { name: 'Hooks in order' }).locator('> li');
  const fire = async (event, command) => {
    await page.getByRole('combobox', { name: 'Event' }).selectOption(event);
    await page.getByRole('textbox', { name: 'command' }).fill(command);
    await button('Run').click();
  };

  await fire('PreToolUse', 'cd out; rm -r x');
  await expect(steps).toHaveText([
    /agent\/guard.*denied.*Ask before deleting/s,
    /audit.*not reached/s,
  ]);
  await fire('PreToolUse', 'printf hi');
  await expect(steps).toHaveText([/agent\/guard.*skipped.*printf hi/s, /audit.*continued/s]);
  await fire('PostToolUseFailure', 'printf hi');
  await expect(steps.first()).toContainText('bash failed');
  await stop();

  const again = await launch({ route: '/receipts' });
  await expect(
    again.page.getByRole('listbox', { name: 'Receipts' }).getByRole('option'),
  ).toHaveText([
    /agent\/guard.*bash failed/s,
    /local\/audit/,
    /agent\/guard.*Ask before deleting/s,
  ]);
  expect(home.read(home.configPath)).toBe(configWith('["agent/guard", "local/audit"]'));
});
