import { skipKeyring, startKeyring, withoutKeyring } from '../support/keyring.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const VALUE = 'tok_4f9a77c1e0b2d5';
const button = (page, name) => page.getByRole('button', { name, exact: true });

test('a secret reaches the chosen hook and never comes back to the window', async ({
  home,
  launch,
}) => {
  test.skip(skipKeyring, 'It needs D-Bus and gnome-keyring.');
  await startKeyring(home);
  home.config({ coder: ['local/post'] });
  home.hook('post', { sh: 'echo "sent with $TOKEN" >&2' });
  const { page } = await launch({ route: '/bench' });
  const received = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => received.push(payload)),
  );
  await page.reload();

  await page.getByRole('link', { name: 'Secrets' }).click();
  await button(page, 'New secret…').click();
  await page.getByLabel('Name', { exact: true }).fill('TOKEN');
  await page.getByLabel('Value', { exact: true }).fill(VALUE);
  await button(page, 'Store').click();
  await page.getByRole('button', { name: /^Give/ }).click();
  await page.getByRole('menuitem', { name: 'local/post' }).click();
  await expect(page.getByRole('list', { name: 'Stored secrets' })).toContainText('local/post');
  await expectAccessible(page);

  await button(page, 'New secret…').click();
  await page.getByLabel('Name', { exact: true }).fill('TOKEN');
  await page.getByLabel('Value', { exact: true }).fill('another value');
  await button(page, 'Store').click();
  await expect(page.getByRole('dialog')).toContainText('already a secret named TOKEN');
  await button(page, 'Cancel').click();

  await page.getByRole('link', { name: 'Bench', exact: true }).click();
  await button(page, 'Run').click();
  await expect(page.getByRole('group', { name: 'Trace' })).toContainText(
    'sent with [secret TOKEN]',
  );
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (window.copied = text);
  });
  await button(page, 'Copy this run as a terminal command').click();
  const copied = await page.evaluate(() => window.copied);
  expect(copied).toMatch(/\| TOKEN="\$\{TOKEN:\?.* sh .*run\.sh/);
  expect([copied, await page.content(), ...received].join()).not.toContain(VALUE);
});

test('with no keychain, the window says so and offers to store nothing', async ({
  home,
  launch,
}) => {
  test.skip(process.platform !== 'linux', 'Other systems always have a keychain.');
  withoutKeyring(home);
  home.config();
  const { page } = await launch({ route: '/settings?section=secrets' });
  await expect(page.getByText('No keychain is available')).toBeVisible();
  await expect(button(page, 'New secret…')).toBeDisabled();
});
