import { buildHistory } from '../support/build-history.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const FIND = 'find src -type d -exec rm -rf {} +';

test('from the audit to a risky call that ran, its receipt, a case and a rule', async ({
  home,
  launch,
}) => {
  home.hook('audit');
  home.config({ coder: ['local/audit'], reviewer: ['local/audit'] });
  const commands = [FIND, 'rm -r src', 'git push -f', 'cat .env', ...Array(20).fill('npm test')];
  buildHistory(home, { calls: 600, commands });
  await home.cli(['receipts', 'sync']);
  const { risks } = JSON.parse((await home.cli(['audit', '--json'])).stdout);
  const removal = risks.find(({ pack }) => pack === 'removal');
  const { page } = await launch({ route: '/receipts?tab=audit' });
  const button = (name) => page.getByRole('button', { name, exact: true });

  const row = page.getByRole('row').filter({ hasText: removal.title }).first();
  await expect(row).toBeVisible();
  await expectAccessible(page);
  await row.getByRole('link').first().click();
  await expect(page.getByText(`${removal.ran} calls`, { exact: true })).toBeVisible();
  await page.getByRole('listbox', { name: 'Calls' }).getByRole('option').first().click();
  const pane = page.getByRole('region', { name: 'Call', exact: true });
  await expect(pane).toContainText('Recursive removal');
  await expectAccessible(page);

  await button('Replay').click();
  await expect(page.getByRole('dialog')).toContainText('When it was recorded');
  await button('Done').click();
  await button('Save as case').click();
  await expect(page.getByText('Saved 1 case')).toBeVisible();

  await pane.getByRole('link', { name: 'local/audit' }).first().click();
  await expect(page.getByText('Continued, and a risky call ran')).toBeVisible();
  await expect(page.getByRole('option', { selected: true, name: 'risk ran' })).toBeVisible();
  await button('Guard this…').first().click();
  await expect(page.getByRole('dialog')).toContainText(FIND);
});
