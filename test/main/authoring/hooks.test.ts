import { chmodSync, existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../../support/app.ts';
import { withGuard } from '../../support/editor.ts';
import { kit, writeSource } from '../../support/packages.ts';
import { treeOf } from '../../support/tree.ts';
import { TestHome } from '../../support/home.ts';

const CASES = { version: 1, cases: [] };
const listsOf = async (call) => (await call('config.read')).agents.map(({ hooks }) => hooks);

test('a rename changes the name in the manifest and the lists, and no other byte', async () => {
  const { home, folder, call, id } = withGuard();
  const config =
    '\uFEFF{\r\n\t"agents":{"a":{"hooks":{"use":["local/x",  "local/guard"]}},\r\n\t"__proto__":{"n":1e3,"hooks":{"use":[\r\n\t\t"agent/guard"\r\n\t]}}}}';
  const manifest = '{"name"  :"guard",\r\n\t"timeout_ms":1e3}';
  home.write(home.configPath, config);
  home.write(join(folder, 'hook.json'), manifest);
  expect(await call('editor.rename', { id, to: 'local/fence' })).toMatchObject({ notes: [] });
  expect(home.read(home.configPath)).toBe(config.replaceAll('guard', 'fence'));
  expect(home.read(join(folder, '../fence/hook.json'))).toBe(manifest.replace('guard', 'fence'));
  expect(existsSync(folder)).toBe(false);
});

test('a move between scopes takes along cases, draft, versions, pauses and deleted files', async () => {
  const { home, id, editOf, save, folder } = withGuard({ files: { 'old.txt': 'old' } });
  const agents = { a: { hooks: { use: [id] } }, b: { hooks: { use: [id] } } };
  const configPath = home.write(join(home.project, 'raw.json'), { agents });
  const { call } = openApp(home, { configPath });
  home.write(join(home.rawDir, 'hook-cases/guard.json'), CASES);
  await save('run.sh', 'saved');
  const drafted = home.read(join(folder, 'hook.json')).replace('"sh"', '"bash"');
  await call('editor.keepDraft', { id, edits: [await editOf('hook.json', drafted)], settled: [] });
  await call('agents.save', {
    configPath,
    agent: 'b',
    entries: [{ id, paused: true }],
    inherits: false,
    expected: [id],
  });
  const { token } = await call('editor.deleteFile', { id, path: 'old.txt' });

  const to = 'agent/fence';
  expect(await call('editor.rename', { id, to })).toMatchObject({ notes: [] });
  expect(await listsOf(call)).toEqual([[to], []]);
  expect(await call('agents.paused')).toMatchObject([{ entries: [{ id: to }] }]);
  expect(Object.keys(treeOf(home.rawDir))).toEqual(['config.json']);
  expect(existsSync(join(home.project, 'hook-cases/fence.json'))).toBe(true);
  await call('editor.save', { id: to, ...(await call('editor.readDraft', { id: to })) });
  expect(await call('hooks.inspect', { id: to })).toMatchObject({
    manifest: { name: 'fence', command: 'bash' },
  });
  await call('editor.undelete', { token });
  expect(home.read(join(home.project, 'hooks/fence/old.txt'))).toBe('old');
  await call('editor.restore', { id: to, version: 1 });
  expect(await call('hooks.inspect', { id: to })).toMatchObject({
    valid: true,
    manifest: { command: 'sh' },
  });
});

test('where both scopes are one folder, a move changes only the lists', async () => {
  const { call, id, folder } = withGuard({ agents: { a: ['local/guard', 'agent/guard'] } });
  const before = treeOf(folder);
  await call('editor.rename', { id, to: 'agent/guard' });
  expect(await listsOf(call)).toEqual([['agent/guard']]);
  expect(treeOf(folder)).toEqual(before);
});

test.each([
  ['the name is taken', 'exists', ({ home }) => home.hook('fence')],
  ['the config is read-only', 'read_only', ({ home }) => chmodSync(home.configPath, 0o400)],
  [
    'the manifest is read-only',
    'read_only',
    ({ folder }) => chmodSync(join(folder, 'hook.json'), 0o444),
  ],
  [
    'the config is cut off',
    'config_invalid',
    ({ home }) => home.write(home.configPath, '{"agents": {'),
  ],
])('a rename changes nothing when %s', async (_, code, prepare) => {
  const setup = withGuard({ agents: { a: ['local/guard'] } });
  prepare(setup);
  const before = treeOf(setup.home.rawDir);
  await expect(
    setup.call('editor.rename', { id: setup.id, to: 'local/fence' }),
  ).rejects.toMatchObject({ code });
  expect(treeOf(setup.home.rawDir)).toEqual(before);
});

test('a folder with a name that Raw refuses is repaired by renaming it', async () => {
  const { call, folder } = withGuard();
  renameSync(folder, join(folder, '../My Guard'));
  expect((await call('editor.read', { id: 'local/My Guard' })).files).toHaveLength(2);
  expect(await call('editor.rename', { id: 'local/My Guard', to: 'local/mine' })).toMatchObject({
    notes: [],
  });
  expect((await call('hooks.list')).hooks).toMatchObject([{ id: 'local/mine', valid: true }]);
});

test('a duplicate keeps modes, bytes and cases under its own name', async () => {
  const { home, call, id, folder } = withGuard({ files: { 'lib/a.bin': Buffer.from([0, 255]) } });
  home.write(join(home.rawDir, 'hook-cases/guard.json'), CASES);
  const made = await call('editor.duplicate', { id, to: 'local/twin' });
  const original = treeOf(folder);
  expect(treeOf(made.folder)).toEqual({
    ...original,
    'hook.json': original['hook.json'].replace('guard', 'twin'),
  });
  expect(existsSync(join(home.rawDir, 'hook-cases/twin.json'))).toBe(true);
});

test('an import copies a folder without its repository, and runs nothing', async () => {
  const { home, call } = withGuard();
  const other = new TestHome();
  const marker = join(other.base, 'ran');
  const path = other.hook('Theirs', { sh: `touch ${marker}`, files: { '.git/HEAD': 'ref' } });
  const before = treeOf(path);
  const made = await call('editor.import', { path, to: 'local/ours' });
  expect(Object.keys(treeOf(made.folder))).toEqual(['hook.json', 'run.sh']);
  expect(made.notes).toEqual(['Its .git folder was left out.']);
  expect(await call('hooks.inspect', { id: made.id })).toMatchObject({ valid: true });
  expect([treeOf(path), existsSync(marker)]).toEqual([before, false]);
  await expect(call('editor.import', { path: home.project, to: 'local/x' })).rejects.toThrow(
    /has no hook\.json/,
  );
  await expect(call('editor.import', { path: '~/nowhere', to: 'local/x' })).rejects.toThrow(
    join(home.root, 'nowhere'),
  );
  await expect(
    call('editor.import', { path: join(path, 'hook.json'), to: 'local/x' }),
  ).rejects.toThrow(/hook\.json is a file\. Choose/);
});

test('a hook in use, under either ID or paused, is not deleted', async () => {
  const { home, call, id, folder } = withGuard({
    agents: { a: ['agent/guard'], b: ['local/guard'] },
  });
  await call('agents.save', {
    configPath: home.configPath,
    agent: 'b',
    entries: [{ id, paused: true }],
    inherits: false,
    expected: [id],
  });
  await expect(call('editor.delete', { id })).rejects.toThrow('used by a and b (paused)');
  expect(existsSync(folder)).toBe(true);
});

test('a hook that the default or a recent config uses is neither deleted nor renamed from another', async () => {
  const { home, id, folder } = withGuard({ agents: { a: ['agent/guard'] } });
  const recent = home.write('recent/raw.json', {
    agents: { b: { hooks: { use: [id] } }, c: { hooks: { use: ['agent/guard'] } } },
  });
  const { call } = openApp(home, { configPath: home.write('open/raw.json', {}) });
  await call('app.updateSettings', { recentConfigs: [recent, join(home.root, 'gone.json')] });
  const users = `used by a of ${home.configPath} and b of ${recent},`;
  await expect(call('editor.delete', { id })).rejects.toThrow(users);
  await expect(call('editor.rename', { id, to: 'agent/guard' })).rejects.toThrow(users);
  expect(existsSync(folder)).toBe(true);
});

test('a deleted hook leaves nothing to a namesake, and comes back whole', async () => {
  const { home, call, id, editOf, save } = withGuard();
  home.write(join(home.rawDir, 'hook-cases/guard.json'), CASES);
  await save('run.sh', 'saved');
  await call('editor.keepDraft', { id, edits: [await editOf('run.sh', 'draft')], settled: [] });
  const state = async () => [
    treeOf(home.rawDir),
    await call('editor.readDraft', { id }),
    await call('editor.versions', { id }),
  ];
  const before = await state();

  const { token } = await call('editor.delete', { id });
  expect(Object.keys(treeOf(home.rawDir))).toEqual(['config.json']);
  await call('editor.create', { id });
  expect((await state()).slice(1)).toEqual([{ edits: [] }, { versions: [] }]);
  await expect(call('editor.undelete', { token })).rejects.toMatchObject({ code: 'exists' });
  await call('editor.delete', { id });
  await openApp(home).call('editor.undelete', { token });
  expect(await state()).toEqual(before);
});

test('what was deleted over 30 days ago is cleared at the next deletion', async () => {
  const { home, call, id } = withGuard({ files: { a: '', b: '' } });
  const { token } = await call('editor.deleteFile', { id, path: 'a' });
  const label = join(home.stateDir, 'trash', token, 'item.json');
  home.write(label, { ...JSON.parse(home.read(label)), at: Date.now() - 31 * 86_400_000 });
  await call('editor.deleteFile', { id, path: 'b' });
  expect((await call('editor.trash')).items).toMatchObject([{ file: 'b' }]);
  expect(statSync(join(home.stateDir, 'trash')).mode & 0o777).toBe(0o700);
});

test("no request changes a package's hook", async () => {
  const { home, call } = withGuard();
  const source = writeSource(home, 'kit', kit());
  await home.cli(['package', 'link', source, '--as', 'kit']);
  const before = treeOf(source);
  const id = 'pkg/kit/hooks/guard';
  const [, { path, revision }] = (await call('editor.read', { id })).files;
  for (const [channel, input] of Object.entries({
    'editor.save': { edits: [{ path, revision, text: '' }] },
    'editor.addFile': { path: 'new' },
    'editor.renameFile': { path, to: 'new' },
    'editor.deleteFile': { path },
    'editor.setExecutable': { path, executable: true },
    'editor.rename': { to: 'local/new' },
    'editor.delete': {},
  }))
    await expect(call(channel, { id, ...input })).rejects.toThrow('Copy it to edit it');
  expect(treeOf(source)).toEqual(before);
});
