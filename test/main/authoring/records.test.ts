import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Versions } from '#main/authoring/versions.ts';
import { describeBytes, listFolder } from '#main/authoring/listing.ts';
import { withGuard } from '../../support/editor.ts';
import { treeOf } from '../../support/tree.ts';

const NONE = { drafted: [], notes: [] };
const KEPT = { drafted: ['draft'], notes: ['Saved run.sh', 'Before the first edit'] };

async function recordsOf(call, id) {
  const { edits } = await call('editor.readDraft', { id });
  const { versions } = await call('editor.versions', { id });
  return { drafted: edits.map(({ text }) => text), notes: versions.map(({ note }) => note) };
}

async function withRecords() {
  const setup = withGuard();
  const { call, id, editOf, save } = setup;
  await save('run.sh', 'saved');
  await call('editor.keepDraft', { id, edits: [await editOf('run.sh', 'draft')], settled: [] });
  return setup;
}

test("a window that replaces or drops another's draft keeps it as a version", async () => {
  const { home, folder, call, id, editOf } = withGuard();
  const [first, second, third] = await Promise.all(
    ['1', '2', '3'].map((text) => editOf('run.sh', text)),
  );
  await call('editor.keepDraft', { id, edits: [first], settled: [] });
  await call('editor.keepDraft', { id, edits: [second], settled: [], known: [first] });
  expect(await recordsOf(call, id)).toEqual({ drafted: ['2'], notes: [] });

  await call('editor.keepDraft', { id, edits: [third], settled: [], known: [first] });
  await call('editor.keepDraft', { id, edits: [], settled: ['run.sh'], known: [second] });
  for (const version of [2, 3]) {
    await call('editor.restore', { id, version });
    expect(home.read(join(folder, 'run.sh'))).toBe(String(version));
  }
});

test('the draft and versions follow a folder renamed outside, and not its name', async () => {
  const { home, folder, call, id } = await withRecords();
  renameSync(folder, join(folder, '../fence'));
  home.hook('guard');
  expect(await recordsOf(call, id)).toEqual(NONE);
  expect(await recordsOf(call, 'local/fence')).toEqual(KEPT);
  expect((await call('editor.drafts')).drafts).toMatchObject([
    { folder: join(folder, '../fence') },
  ]);
});

test('a folder that is made again with the same files keeps its records', async () => {
  const { home, folder, call, id } = await withRecords();
  const backup = join(home.root, 'backup');
  cpSync(folder, backup, { recursive: true });
  rmSync(folder, { recursive: true });
  expect(await call('editor.strandedDrafts')).toEqual({ ids: [id] });
  renameSync(backup, folder);
  expect(await recordsOf(call, id)).toEqual(KEPT);
});

test.each([
  ['Hookbench', ({ call, id }) => call('editor.create', { id })],
  ['another program', ({ home }) => home.hook('guard', { sh: 'exit 2', args: ['./run.sh', 'x'] })],
])('a namesake made by %s sends the records of a vanished hook to the trash', async (_, make) => {
  const setup = await withRecords();
  const { home, folder, call, id } = setup;
  renameSync(folder, join(home.root, 'away'));
  await make(setup);
  expect(await recordsOf(call, id)).toEqual(NONE);

  const [{ token }] = (await call('editor.trash')).items;
  await call('editor.undelete', { token, to: 'local/earlier' });
  expect(home.read(join(folder, '../earlier/run.sh'))).toBe('saved');
  expect(await call('hooks.inspect', { id: 'local/earlier' })).toMatchObject({ valid: true });
  expect(await recordsOf(call, 'local/earlier')).toEqual({
    drafted: KEPT.drafted,
    notes: ['Renamed from local/guard', ...KEPT.notes],
  });
});

test('a draft without a folder can be deleted, and put back with its hook', async () => {
  const { folder, call, id } = await withRecords();
  await expect(call('editor.deleteStranded', { id })).rejects.toMatchObject({ code: 'not_found' });
  rmSync(folder, { recursive: true });
  const { token } = await call('editor.deleteStranded', { id });
  expect(await call('editor.strandedDrafts')).toEqual({ ids: [] });
  await call('editor.undelete', { token });
  expect(await recordsOf(call, id)).toEqual(KEPT);
});

test('a repository in a hook is not listed, kept, restored or written to', async () => {
  const { home, app, folder, call, id, save } = withGuard({ files: { 'lib/.git': 'gitdir: x' } });
  // As the release recorded it.
  const head = describeBytes('.git/HEAD', 0o644, Buffer.from('first'));
  await new Versions(app, folder).record([...(await listFolder(folder)).files, head], 'Old');
  mkdirSync(join(folder, '.git'));
  home.write(join(folder, '.git/HEAD'), 'second');
  await save('run.sh', 'edited');
  home.write(join(folder, '.git/objects/ab'), 'a later commit', 0o444);
  const repository = treeOf(join(folder, '.git'));

  const { files } = await call('editor.restore', { id, version: 1 });
  expect(files.map(({ path }) => path)).toEqual(['hook.json', 'run.sh']);
  expect((await recordsOf(call, id)).notes).toEqual(['Restored version 1', 'Saved run.sh', 'Old']);
  await expect(save('.git/HEAD', '')).rejects.toThrow('belongs to version control');
  await expect(call('editor.deleteFile', { id, path: '.GIT' })).rejects.toThrow('left alone');
  expect(treeOf(join(folder, '.git'))).toEqual(repository);
});
