import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RawHistory } from '../support/raw-history.ts';
import { isRunning } from '../support/running.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

function twoHooks(home) {
  home.config({ coder: ['local/guard', 'local/audit'] });
  const when = { source: 'arguments', any: 'command', regex: '^rm ' };
  home.hook('guard', {
    events: [{ name: 'PreToolUse', match: 'builtin/bash', when }],
    sh: `touch ran "$HOME/ran"; echo '${MARKUP}' >&2; echo '{"decision":"deny","reason":"No removals"}'`,
  });
  home.hook('audit', { events: [{ name: 'PreToolUse' }, { name: 'Stop' }] });
}

const button = (page, name) => page.getByRole('button', { name, exact: true });
const tab = (page, name) => page.getByRole('tab', { name });

test('an event is previewed, run, and kept as a case that can be edited', async ({
  home,
  launch,
}) => {
  twoHooks(home);
  const { page } = await launch({ route: '/bench' });
  const wouldMatch = page
    .getByRole('list', { name: 'Hooks that would match' })
    .getByRole('listitem');
  await expect(wouldMatch).toContainText([/local\/guard.*skipped/s, /local\/audit.*would start/s]);
  await page.getByLabel('command', { exact: true }).fill('rm notes.txt');
  await expect(wouldMatch.first()).toContainText('would start');
  await expect(page.getByText('This is no sandbox')).toBeVisible();
  expect(existsSync(join(home.root, 'ran'))).toBe(false);

  await page.keyboard.press('ControlOrMeta+Enter');
  const trace = page.getByRole('group', { name: 'Trace' });
  await expect(trace.getByTestId('verdict')).toHaveText('Denied');
  await expect(trace.getByRole('listitem')).toContainText([
    /No removals.*Exit status\s*0.*\/sh/s,
    'not reached',
  ]);
  await expect(trace).toContainText(MARKUP);
  await trace.getByText('Request on stdin').click();
  await expect(trace).toContainText('"agent_id": "coder"');
  await expectAccessible(page);

  await button(page, 'Save as case').click();
  await button(page, 'Show').click();
  await button(page, 'Run all').click();
  await expect(page.getByTestId('tally')).toHaveText('1 passed, 0 failed');
  const path = join(home.rawDir, 'hook-cases', 'agents', 'coder.json');
  const [saved] = JSON.parse(home.read(path)).cases;
  await page
    .getByRole('textbox', { name: 'Case as JSON' })
    .fill(JSON.stringify({ ...saved, expect: { verdict: 'continue' } }));
  await button(page, 'Save').click();
  await expect(button(page, 'Save')).toBeHidden();
  await button(page, 'Run all').click();
  await expect(page.getByText('Expected the verdict continue, got deny.')).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Delete this case').click();
  await expect(page.getByText('No cases yet')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(page.getByRole('option', { name: saved.name })).toBeVisible();
});

test('bad JSON cannot be run, and a run goes to the project that is picked', async ({
  home,
  launch,
}) => {
  twoHooks(home);
  const { page, choosePath } = await launch({ route: '/bench?hook=local/guard' });
  await expect(page.getByLabel('command', { exact: true })).toHaveValue(/^rm /);
  await page.getByRole('radio', { name: 'JSON' }).click();
  const json = page.getByRole('textbox', { name: 'Arguments as JSON' });
  await json.fill('{"command": "rm a",}');
  await expect(page.getByText('no trailing comma')).toBeVisible();
  await expect(button(page, 'Run')).toBeDisabled();
  await json.fill('{"command": "rm a"}');
  await page.getByRole('button', { name: /scratch folder/ }).click();
  await choosePath(home.project, () => page.getByRole('menuitem', { name: 'A project…' }).click());
  await expect(page.getByRole('button', { name: /my project/ })).toBeVisible();
  await button(page, 'Run').click();
  await expect(page.getByTestId('verdict')).toHaveText('Denied');
  expect(existsSync(join(home.project, 'ran'))).toBe(true);
});

test('Interrupt ends a gate, and nothing of it survives', async ({ home, launch }) => {
  home.config({ coder: ['local/slow'] });
  home.hook('slow', {
    sh: 'echo $$ > "$HOME/pid.tmp"; mv "$HOME/pid.tmp" "$HOME/pid"; exec sleep 60',
  });
  const { page } = await launch({ route: '/bench' });
  await button(page, 'Run').click();
  await expect.poll(() => existsSync(join(home.root, 'pid'))).toBe(true);
  await button(page, 'Interrupt').click();
  await expect(page.getByRole('group', { name: 'Trace' })).toContainText('aborted');
  expect(isRunning(Number(home.read('pid')))).toBe(false);
});

test('Verify proposes cases, runs them and saves those that are kept', async ({ home, launch }) => {
  twoHooks(home);
  const { page } = await launch({ route: '/bench?hook=local/guard&tab=cases' });
  await button(page, 'Verify…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('checkbox', { name: 'A resume' }).uncheck();
  expect(existsSync(join(home.root, 'ran'))).toBe(false);
  await button(dialog, 'Run them').click();
  await expect(dialog.getByText('passed')).toHaveCount(4);
  await expectAccessible(page);
  await button(dialog, 'Save 4 cases').click();
  await expect(page.getByRole('listbox', { name: 'Cases' }).getByRole('option')).toHaveCount(4);
  expect((await home.cli(['test', '--json'])).json).toMatchObject({ passed: 4, failed: 0 });
});

test('a link picks the event, and a conversation is played', async ({ home, launch }) => {
  twoHooks(home);
  const { page } = await launch({ route: '/bench?agent=coder&event=Stop' });
  await expect(page.getByRole('combobox', { name: 'Event' })).toHaveValue('Stop');
  await tab(page, 'Conversation').click();
  const script = page.getByRole('textbox', { name: 'Conversation script' });
  await expect(script).toContainText('"steps"');
  const steps = [
    { do: 'prompt', input: 'Tidy up' },
    { do: 'tool', tool: 'builtin/bash', arguments: { command: 'rm a' } },
  ];
  await script.fill(JSON.stringify({ steps }));
  await button(page, 'Play').click();
  await expect(page.getByRole('list', { name: 'Steps of the conversation' })).toContainText(
    'blocked: No removals',
  );
  await expectAccessible(page);
});

test('a receipt is replayed against the hook as it is now, and saved as a case', async ({
  home,
  launch,
}) => {
  twoHooks(home);
  new RawHistory(home)
    .conversation()
    .call('builtin/bash', { command: 'rm a' }, { pre: ['local/guard'] });
  await home.cli(['receipts', 'sync']);
  const { page } = await launch({ route: '/receipts' });
  await page.getByRole('listbox', { name: 'Receipts' }).getByRole('option').click();
  await button(page, 'Save as case').click();
  await expect(page.getByText('Saved 1 case for local/guard')).toBeVisible();
  await button(page, 'Replay').click();
  await expect(page.getByRole('dialog')).toContainText('It differs from the receipt');
  await button(page, 'Open on the bench').click();
  await expect(page.getByLabel('command', { exact: true })).toHaveValue('rm a');
});

test('an unsaved draft is run unless it is left out', async ({ home, launch }) => {
  twoHooks(home);
  const { page } = await launch({ route: '/hooks?id=local/audit&tab=files&file=run.sh' });
  await page.getByRole('textbox', { name: 'run.sh' }).fill('exit 2');
  await page.getByRole('link', { name: 'Bench', exact: true }).first().click();
  const includeDraft = page.getByRole('checkbox', { name: 'Include unsaved changes' });
  await expect(includeDraft).toBeChecked();
  await button(page, 'Run').click();
  await expect(page.getByTestId('verdict')).toHaveText('Denied');
  await includeDraft.uncheck();
  await button(page, 'Run').click();
  await expect(page.getByTestId('verdict')).toHaveText('Continues');
});
