import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { recordTestRuns } from '#main/history/record.ts';
import { openApp } from '../../support/app.ts';
import { buildHistory, buildLongCalls } from '../../support/build-history.ts';
import { TestHome } from '../../support/home.ts';
import { testRun } from '../../support/test-run.ts';

async function exported(runs, name, request = {}) {
  const home = new TestHome();
  const { app, call } = openApp(home);
  await recordTestRuns(app, runs.map(testRun));
  const { path } = await call('receipts.export', { path: `~/${name}`, ...request });
  return { text: home.read(path), path };
}

async function imported(content, name = 'in.jsonl') {
  const home = new TestHome();
  const { call } = openApp(home);
  const result = await call('receipts.import', { path: home.write(name, content) });
  const { receipts } = await call('receipts.list');
  return { ...result, messages: receipts.map(({ message }) => message).reverse() };
}

test('an export carries everything to a machine with no Raw, and adds nothing twice', async () => {
  const [here, there] = [new TestHome(), new TestHome()];
  const { receipts } = buildHistory(here, { calls: 3000 });
  const [ours, theirs] = [openApp(here), openApp(there)];
  await ours.call('receipts.sync');
  await recordTestRuns(ours.app, [
    testRun({ event: 'UserPromptSubmit', tool: undefined, input: 'Hi\u2028you' }),
  ]);
  const { path } = await ours.call('receipts.export', { path: '~/all.jsonl' });

  const count = receipts + 1;
  expect(await theirs.call('receipts.import', { path })).toEqual({
    added: count,
    duplicates: 0,
    completed: 0,
    pruned: 0,
    skipped: 0,
    problems: [],
  });
  expect(await theirs.call('receipts.import', { path })).toMatchObject({
    added: 0,
    duplicates: count,
    completed: 0,
  });
  expect(await ours.call('receipts.import', { path })).toMatchObject({ added: 0 });
  await theirs.call('receipts.export', { path: '~/all.jsonl' });
  expect(there.read('all.jsonl') === here.read('all.jsonl')).toBe(true);
  // Nor does the history that the file was made from.
  const store = join(here.root, 'state/raw/sessions.sqlite');
  expect(await theirs.call('receipts.sync', { store })).toMatchObject({ added: 0, calls: 0 });
  expect((await theirs.call('receipts.list')).total).toBe(count);
});

test('long calls are exported a few at a time', async () => {
  const home = new TestHome();
  buildLongCalls(home, { calls: 8, bytes: 1_000_000 });
  const { call } = openApp(home);
  const imports = [];
  await call('receipts.sync', {}, { progress: ({ done }) => imports.push(done) });
  const exports = [];
  const job = { progress: ({ done }) => exports.push(done) };
  expect(await call('receipts.export', { path: '~/a.jsonl' }, job)).toMatchObject({ exported: 16 });
  expect(imports.length).toBeGreaterThan(3);
  expect(exports).toEqual([0, 2, 4, 6, 8, 10, 12, 14]);
});

test('an export is versioned, private and filtered, and never holds the output of a run', async () => {
  const io = { stdin: 'STDIN', stdout: '', stderr: '' };
  const { text, path } = await exported([{}, { outcome: 'denied', io }], 'out.jsonl', {
    filter: { outcome: 'denied' },
  });
  expect(JSON.parse(text)).toMatchObject({ version: 1, outcome: 'denied', source: 'test' });
  expect(text).not.toContain('STDIN');
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
});

test.each(['jsonl', 'csv'])('arguments and prompts can be left out of %s', async (format) => {
  const runs = [
    { tool: { identity: 'builtin/bash', arguments: { command: 'PRIVATE' } }, cwd: '/PRIVATE' },
    { event: 'UserPromptSubmit', tool: undefined, input: 'PRIVATE' },
  ];
  const { text } = await exported(runs, `out.${format}`, { withArguments: false });
  expect(text).toContain('builtin/bash');
  expect(text).not.toContain('PRIVATE');
});

test.each([
  ['=cmd()', "'=cmd()"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['  =1', "'  =1"],
  ['\t=1', `"'\t=1"`],
  ['a;=1', '"a;=1"'],
  ['say "hi",\nthen', '"say ""hi"",\nthen"'],
  ['\x1b[2J', '\\u001b[2J'],
])('in CSV, %j stays text', async (message, cell) => {
  const { text } = await exported([{ message }], 'out.csv');
  expect(text).toMatch(/^\ufeffat,id,event,outcome,durationMs,message,/);
  expect(text).toContain(`,continued,12,${cell},`);
});

test('a cancelled export writes nothing, and an unknown extension is refused', async () => {
  const home = new TestHome();
  const { app, call } = openApp(home);
  await recordTestRuns(app, Array(20_000).fill(testRun()));
  const abort = new AbortController();
  const job = { signal: abort.signal, progress: () => abort.abort() };
  await expect(call('receipts.export', { path: '~/a.csv' }, job)).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(existsSync(join(home.root, 'a.csv'))).toBe(false);
  await expect(call('receipts.export', { path: '~/a.xlsx' })).rejects.toMatchObject({
    code: 'unknown_format',
  });
});

describe('importing', () => {
  const line = (sequence, fields) =>
    JSON.stringify({
      version: 1,
      id: 'local/guard',
      event: 'Stop',
      outcome: 'continued',
      durationMs: 3,
      at: 1000 + sequence,
      message: `Zoë ${sequence}`,
      source: 'raw',
      conversation: { id: 'c', startedAt: 1000 },
      sequence,
      ...fields,
    });

  test.each([
    ['a BOM and CRLF', `\ufeff${line(1)}\r\n${line(2)}\r\n`],
    ['blank lines and no last newline', `\n${line(1)}\n \t\n${line(2)}`],
    ['keys from a later release', `${line(1, { colour: 'red' })}\n${line(2)}\n`],
    ['a line twice', `${line(1)}\n${line(2)}\n${line(1)}\n`],
    ['null for what is absent', `${line(1, { code: null, tool: null, call: null })}\n${line(2)}\n`],
  ])('%s reads like a clean file', async (_, content) => {
    expect(await imported(content)).toMatchObject({
      added: 2,
      skipped: 0,
      messages: ['Zoë 1', 'Zoë 2'],
    });
  });

  test.each([
    ['cut off', line(2).slice(0, 50), 'cut off'],
    ['of a newer format', line(2, { version: 2 }), 'newer Hookbench'],
    ['with a wrong field', line(2, { durationMs: 'slow' }), '"durationMs" must be number'],
    ['not in UTF-8', Buffer.from(line(2), 'latin1'), 'not UTF-8'],
    ['nested without end', `{"a":${'['.repeat(99_999)}${']'.repeat(99_999)}}`, 'levels deep'],
  ])('a line %s is counted and the rest is imported', async (_, bad, cause) => {
    expect(
      await imported(Buffer.concat([Buffer.from(`${line(1)}\n`), Buffer.from(bad)])),
    ).toMatchObject({
      added: 1,
      skipped: 1,
      problems: [{ line: 2, message: expect.stringContaining(cause) }],
    });
  });

  test.each([
    ['UTF-16', Buffer.from(`\ufeff${line(1)}\n`, 'utf16le'), 'in.jsonl', 'not UTF-8'],
    ['a JSON list', `[${line(1)}]`, 'in.jsonl', 'one whole receipt'],
    ['CSV', 'at,id\n', 'in.csv', 'cannot be imported'],
  ])('%s is refused with the cause', async (_, content, name, cause) => {
    await expect(imported(content, name)).rejects.toThrow(cause);
  });
});
