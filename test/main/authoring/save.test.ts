import { chmodSync, existsSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KEPT_VERSIONS } from '#main/authoring/versions.ts';
import { openApp } from '../../support/app.ts';
import { withGuard } from '../../support/editor.ts';
import { treeOf } from '../../support/tree.ts';

const modeOf = (...path) => statSync(join(...path)).mode & 0o777;

test('a save writes the very text, keeps the mode and leaves nothing behind', async () => {
  const { home, folder, save } = withGuard();
  chmodSync(join(folder, 'run.sh'), 0o750);
  await save('run.sh', '\uFEFFé\r\nb\n');
  expect(home.read(join(folder, 'run.sh'))).toBe('\uFEFFé\r\nb\n');
  expect(modeOf(folder, 'run.sh')).toBe(0o750);
  expect(Object.keys(treeOf(join(folder, '..')))).toEqual(['guard/hook.json', 'guard/run.sh']);
});

test('one stale file stops the whole save', async () => {
  const { home, folder, call, id, editOf } = withGuard();
  const edits = [await editOf('hook.json', '{}'), await editOf('run.sh', 'mine')];
  home.write(join(folder, 'run.sh'), 'theirs');
  const before = treeOf(folder);
  await expect(call('editor.save', { id, edits })).rejects.toMatchObject({ code: 'conflict' });
  expect(treeOf(folder)).toEqual(before);
});

test('of several saves from one revision, exactly one wins', async () => {
  const { home, folder, id, editOf } = withGuard();
  const edits = await Promise.all(['a', 'b', 'c', 'd'].map((text) => editOf('run.sh', text)));
  const results = await Promise.allSettled(
    edits.map((edit) => openApp(home).call('editor.save', { id, edits: [edit] })),
  );
  const winners = edits.filter((_, index) => results[index].status === 'fulfilled');
  expect(winners.map(({ text }) => text)).toEqual([home.read(join(folder, 'run.sh'))]);
});

test('a read-only file is named and left alone', async () => {
  const { folder, save } = withGuard();
  chmodSync(join(folder, 'run.sh'), 0o444);
  await expect(save('run.sh', 'x')).rejects.toThrow(/run\.sh is read-only.*chmod/);
});

test('binary, large and huge files are listed as such and survive saves and restores', async () => {
  const files = {
    'logo.png': Buffer.from([0x89, 0, 1]),
    'latin1.txt': Buffer.from([0xe9]),
    'big.txt': 'x'.repeat(1024 * 1024 + 1),
    'huge.bin': '',
  };
  const { folder, call, id, fileOf, save } = withGuard({ files });
  truncateSync(join(folder, 'huge.bin'), 17 * 1024 * 1024);
  const listed = await Promise.all(Object.keys(files).map(fileOf));
  expect(listed.map(({ kind, text }) => [kind, text])).toEqual([
    ['binary', undefined],
    ['binary', undefined],
    ['oversized', undefined],
    ['oversized', undefined],
  ]);
  const stamps = () => Object.keys(files).map((name) => statSync(join(folder, name)).ctimeMs);
  const before = stamps();
  await expect(save('huge.bin', 'x')).rejects.toMatchObject({ code: 'not_editable' });
  await save('run.sh', 'new');
  await call('editor.restore', { id, version: 1 });
  expect(stamps()).toEqual(before);
});

test('a folder of installed packages is one entry, which can be deleted', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 600 }, (_, n) => [`node_modules/p/${n}.js`, '']),
  );
  const { call, id, fileOf } = withGuard({ files });
  expect(await fileOf('node_modules')).toMatchObject({ kind: 'crowded' });
  await call('editor.deleteFile', { id, path: 'node_modules' });
  expect(await call('hooks.inspect', { id })).toMatchObject({ valid: true });
});

test('every change is a version, outside ones too, and any can be compared and restored', async () => {
  const { home, folder, call, id, save } = withGuard();
  const original = treeOf(folder);
  await save('run.sh', 'second');
  home.write(join(folder, 'run.sh'), 'outside');
  await call('editor.addFile', { id, path: 'lib/util.sh' });
  await call('editor.setExecutable', { id, path: 'run.sh', executable: false });
  const { versions } = await call('editor.versions', { id });
  expect(versions.map(({ note }) => note).reverse()).toEqual([
    'Before the first edit',
    'Saved run.sh',
    'Changed outside Hookbench',
    'Added lib/util.sh',
    'Made run.sh not executable',
  ]);
  expect((await call('editor.compare', { id, from: 2, to: 3 })).differences).toMatchObject([
    { path: 'run.sh', before: { text: 'second' }, after: { text: 'outside' } },
  ]);

  const latest = treeOf(folder);
  await call('editor.restore', { id, version: 1 });
  expect(treeOf(folder)).toEqual(original);
  await call('editor.restore', { id, version: 5 });
  expect(treeOf(folder)).toEqual(latest);
});

test('old versions go, and their content with them', async () => {
  const { home, call, id, save } = withGuard();
  for (let count = 0; count <= KEPT_VERSIONS; count++) await save('run.sh', String(count));
  const { versions } = await call('editor.versions', { id });
  expect(versions).toHaveLength(KEPT_VERSIONS);
  const blobs = Object.keys(treeOf(home.stateDir)).filter((path) => path.includes('/blobs/'));
  expect(blobs).toHaveLength(KEPT_VERSIONS + 1);
});

test('a damaged version is refused rather than restored', async () => {
  const { home, folder, call, id, fileOf, save } = withGuard();
  const { revision } = await fileOf('run.sh');
  await save('run.sh', 'second');
  const blob = Object.keys(treeOf(home.stateDir)).find((path) => path.endsWith(revision));
  home.write(join(home.stateDir, blob), 'rot');
  await expect(call('editor.restore', { id, version: 1 })).rejects.toThrow(/is damaged/);
  expect(home.read(join(folder, 'run.sh'))).toBe('second');
});

test('a draft is private, outside the hook, merged by file, and can be set aside', async () => {
  const { home, folder, call, id, editOf } = withGuard();
  const before = treeOf(folder);
  const edits = [await editOf('run.sh', 'one'), await editOf('hook.json', 'two')];
  for (const edit of edits) await call('editor.keepDraft', { id, edits: [edit], settled: [] });
  expect(await openApp(home).call('editor.drafts')).toEqual({ drafts: [{ folder, edits }] });
  const drafts = join(home.stateDir, 'drafts');
  expect(modeOf(drafts, readdirSync(drafts)[0])).toBe(0o600);

  await call('editor.setAside', { id, edits });
  await call('editor.keepDraft', { id, edits: [], settled: ['run.sh', 'hook.json'], known: edits });
  expect(readdirSync(drafts)).toEqual([]);
  expect(treeOf(folder)).toEqual(before);
  await call('editor.restore', { id, version: 2 });
  expect(home.read(join(folder, 'run.sh'))).toBe('one');
});

test('renaming a file updates the manifest and overwrites nothing', async () => {
  const { home, folder, call, id } = withGuard({ files: { 'taken.sh': 'mine' } });
  const manifest = home.read(join(folder, 'hook.json'));
  await expect(
    call('editor.renameFile', { id, path: 'run.sh', to: 'taken.sh' }),
  ).rejects.toMatchObject({ code: 'exists' });
  await expect(call('editor.addFile', { id, path: 'taken.sh' })).rejects.toMatchObject({
    code: 'exists',
  });
  await call('editor.renameFile', { id, path: 'run.sh', to: 'bin/main.sh' });
  expect(home.read(join(folder, 'hook.json'))).toBe(manifest.replace('./run.sh', './bin/main.sh'));
  expect(modeOf(folder, 'bin/main.sh')).toBe(0o755);
  expect(existsSync(join(folder, 'run.sh'))).toBe(false);
});

test('a missing manifest can be written anew', async () => {
  const { home, folder, call, id, save } = withGuard();
  const manifest = home.read(join(folder, 'hook.json'));
  rmSync(join(folder, 'hook.json'));
  await save('hook.json', manifest);
  expect(await call('hooks.inspect', { id })).toMatchObject({ valid: true });
});
