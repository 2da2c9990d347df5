import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sha256 } from '#main/platform/files/revision.ts';
import { withGuard } from '../../support/editor.ts';
import { treeOf } from '../../support/tree.ts';

const PRIVATE = 'text that is no part of any hook';

/** Beside the hook lies a folder that no request may read or change. Links in the hook lead to it. */
function withNeighbour() {
  const setup = withGuard();
  const outside = join(setup.home.rawDir, 'outside');
  setup.home.write(join(outside, 'private.txt'), PRIVATE);
  setup.home.write(join(outside, 'hook.json'), PRIVATE);
  symlinkSync(outside, join(setup.folder, 'folder-link'));
  symlinkSync(join(outside, 'private.txt'), join(setup.folder, 'file-link'));
  symlinkSync(join(outside, 'new.txt'), join(setup.folder, 'dangling'));
  symlinkSync(outside, join(setup.folder, '..', 'linked'));
  return { ...setup, outside };
}

function writesTo(id, path) {
  const edits = [sha256(PRIVATE), 'missing'].map((revision) => [{ path, text: 'x', revision }]);
  return [
    ...edits.map((each) => ['editor.save', { id, edits: each }]),
    ['editor.setAside', { id, edits: edits[0] }],
    ['editor.addFile', { id, path }],
    ['editor.setExecutable', { id, path, executable: true }],
    ['editor.renameFile', { id, path: 'run.sh', to: path }],
  ];
}

const movesOf = (id, path) => [
  ['editor.renameFile', { id, path, to: 'taken.txt' }],
  ['editor.deleteFile', { id, path }],
];

async function expectRefused({ home, call }, requests, codes) {
  const before = treeOf(home.rawDir);
  for (const [channel, input] of requests) {
    const error = await call(channel, input).then(
      () => undefined,
      (failure) => failure,
    );
    expect(error?.code, channel).toMatch(codes);
  }
  expect(treeOf(home.rawDir)).toEqual(before);
}

test.each([
  '../../outside/private.txt',
  'lib/../../../outside/private.txt',
  '..\\..\\outside\\private.txt',
  '..',
  '.',
  'folder-link/private.txt',
  'folder-link/deep/new.txt',
  'run.sh\0',
  'run.sh.mutex',
])('no request reaches the file %j', async (path) => {
  const setup = withNeighbour();
  await expectRefused(
    setup,
    [...writesTo(setup.id, path), ...movesOf(setup.id, path)],
    /invalid_path/,
  );
});

test('no request reaches an absolute path', async () => {
  const setup = withNeighbour();
  const path = join(setup.outside, 'private.txt');
  await expectRefused(
    setup,
    [...writesTo(setup.id, path), ...movesOf(setup.id, path)],
    /invalid_path/,
  );
});

test.each(['file-link', 'dangling'])('nothing is written through %s', async (path) => {
  const setup = withNeighbour();
  await expectRefused(setup, writesTo(setup.id, path), /invalid_path|exists/);
});

test.each([
  'local/../outside',
  'local/..',
  'local/',
  '../outside',
  'local/..\\outside',
  'pkg/../../outside',
  'local/linked',
])('the ID %j opens nothing', async (id) => {
  const requests = [
    ...writesTo(id, 'private.txt'),
    ...movesOf(id, 'private.txt'),
    ['editor.read', { id }],
    ['editor.compare', { id }],
    ['editor.restore', { id, version: 1 }],
    ['editor.duplicate', { id, to: 'local/copy' }],
    ['editor.rename', { id, to: 'local/moved' }],
    ['editor.create', { id }],
    ['editor.rename', { id: 'local/guard', to: id }],
  ];
  await expectRefused(withNeighbour(), requests, /hook_id_invalid|folder_outside|exists/);
});

test('a template is a name and never a path', async () => {
  const request = ['editor.create', { id: 'local/new', template: '../templates/blank-node' }];
  await expectRefused(withNeighbour(), [request], /unknown_template/);
});

test('links are listed but never read, copied or kept in a version', async () => {
  const { home, call, id, save } = withNeighbour();
  const saved = await save('run.sh', 'new');
  expect(saved.files.filter(({ kind }) => kind === 'link')).toHaveLength(3);
  await expect(call('editor.duplicate', { id, to: 'local/copy' })).rejects.toThrow(/is a link/);
  const answers = [saved, await call('hooks.list'), treeOf(home.stateDir)];
  expect(JSON.stringify(answers)).not.toContain(PRIVATE);
});

test('deleting a link, in a hook or in place of one, leaves its target', async () => {
  const { call, id, outside } = withNeighbour();
  const before = treeOf(outside);
  for (const path of ['file-link', 'folder-link', 'dangling'])
    await call('editor.deleteFile', { id, path });
  await call('editor.delete', { id: 'local/linked' });
  expect(treeOf(outside)).toEqual(before);
  expect((await call('hooks.list')).hooks).toMatchObject([{ id, valid: true }]);
});

test('neither a version nor a deleted file returns through a link that took its folder', async () => {
  const setup = withNeighbour();
  const { call, id, folder, outside, save } = setup;
  await save('lib/new.txt', 'x');
  const { token } = await call('editor.deleteFile', { id, path: 'lib/new.txt' });
  rmSync(join(folder, 'lib'), { recursive: true });
  symlinkSync(outside, join(folder, 'lib'));
  await expectRefused(
    setup,
    [
      ['editor.restore', { id, version: 2 }],
      ['editor.undelete', { token }],
    ],
    /invalid_path/,
  );
});
