import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  watch,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openApp } from '../../support/app.ts';
import { canFillDisk, cliOnFullDisk } from '../../support/bad-disk.ts';
import { TestHome } from '../../support/home.ts';
import {
  agentKit,
  archiveOf,
  dependentKit,
  hookFiles,
  kit,
  sha256,
  writeSource,
} from '../../support/packages.ts';

const GUARD = 'pkg/kit/hooks/guard';

function setUp(agents = { coder: [] }) {
  const home = new TestHome();
  home.config(agents);
  const { call } = openApp(home);
  const indexPath = `${home.configPath}.packages.lock.json`;
  const store = join(home.root, 'data/raw/packages/sha256');
  const archived = async (files) => {
    const archive = await archiveOf(files);
    return { path: home.write(`${sha256(archive)}.rawpkg`, archive) };
  };
  const install = async (files = kit(), alias = undefined) =>
    call('packages.install', { source: await archived(files), alias });
  const update = async (files) =>
    call('packages.update', { alias: 'kit', source: await archived(files) });
  const index = () => JSON.parse(home.read(indexPath)).installations;
  return { home, call, indexPath, store, archived, install, update, index };
}

const fire = (call, target) =>
  call('run.fire', {
    target,
    spec: { event: 'PreToolUse', tool: 'builtin/bash', arguments: { command: 'ls' } },
  });

describe('install', () => {
  it('writes the store and the index as Raw does, and leaves the config alone', async () => {
    const { home, call, archived, indexPath, store } = setUp();
    const config = home.read(home.configPath);
    const source = await archived(kit());
    const digest = sha256(readFileSync(source.path));
    await call('packages.install', { source });

    const entry = { digest, name: '@demo/kit', version: '1.0.0' };
    const installations = {
      kit: { ...entry, source: { kind: 'archive', ...source }, dependencies: {} },
    };
    expect(home.read(indexPath)).toBe(
      `${JSON.stringify({ schema_version: 1, installations }, null, 2)}\n`,
    );
    if (process.platform !== 'win32') expect(statSync(indexPath).mode & 0o777).toBe(0o600);
    expect(readdirSync(store)).toEqual([digest]);
    expect(readFileSync(join(store, digest, 'artifact.rawpkg'))).toEqual(readFileSync(source.path));
    expect(readdirSync(join(store, digest, 'content'))).toEqual(['hooks', 'raw-package.json']);
    expect(home.read(home.configPath)).toBe(config);
  });

  it('shows everything first, and neither step runs a hook', async () => {
    const { home, call, archived, store } = setUp();
    const marker = join(home.base, 'ran');
    const when = { source: 'arguments', any: 'command', regex: 'rm' };
    const events = [{ name: 'PreToolUse', match: 'builtin/bash', when }, { name: 'SessionStart' }];
    const source = await archived(
      kit(
        {
          metadata: { external_executables: ['no-such-program'] },
          requires: ['raw.hook/2', 'raw.x/9'],
        },
        { ...hookFiles('guard', { events }), 'hooks/guard/run.sh': `touch ${marker}\n` },
      ),
    );
    const { package: view, digest } = await call('packages.preview', { source });
    expect(view.hooks).toMatchObject([
      {
        manifest: { events, command: 'sh', args: ['./run.sh'], timeout_ms: 60_000 },
        files: [{ path: 'hook.json' }, { path: 'run.sh', text: `touch ${marker}\n` }],
      },
    ]);
    expect(view.prerequisites).toEqual([
      { name: 'no-such-program', neededBy: [] },
      { name: 'sh', neededBy: ['guard'], found: expect.stringMatching(/sh/) },
    ]);
    expect(view.findings).toContainEqual(expect.objectContaining({ code: 'unknown_capability' }));
    expect(existsSync(store)).toBe(false);
    await call('packages.install', { source, digest });
    expect(existsSync(marker)).toBe(false);
  });

  it('refuses a source that changed after it was shown', async () => {
    const { home, call } = setUp();
    const source = { path: writeSource(home, 'kit', kit()) };
    const { digest } = await call('packages.preview', { source });
    home.write('kit/hooks/guard/run.sh', 'something else');
    await expect(call('packages.install', { source, digest })).rejects.toThrow(/has changed since/);
  });

  it('changes nothing for the same digest, and refuses another or a link', async () => {
    const { home, call, install, indexPath, store } = setUp();
    const source = { path: writeSource(home, 'kit', kit()) };
    await call('packages.install', { source });
    await call('packages.link', { ...source, alias: 'linked' });
    const before = home.read(indexPath);
    expect(await call('packages.install', { source })).toMatchObject({ changed: false });
    await expect(install(kit({ version: '2.0.0' }))).rejects.toThrow(/"kit" is taken.*update/i);
    await expect(install(kit(), 'linked')).rejects.toThrow(/"linked" is taken/);
    await expect(call('packages.link', source)).rejects.toThrow(/"kit" is taken/);
    expect(home.read(indexPath)).toBe(before);
    expect(readdirSync(store)).toHaveLength(1);
  });

  it('needs an alias that is a segment, and takes "constructor" like any other', async () => {
    const { install, index } = setUp();
    await expect(install(kit({ name: '@demo/2.kit' }))).rejects.toThrow(
      /"2.kit" cannot be an alias/,
    );
    await expect(install(kit(), '../x')).rejects.toThrow(/cannot be an alias/);
    await install(kit(), 'constructor');
    expect(Object.keys(index())).toEqual(['constructor']);
  });

  it('keeps unknown keys in the index, and never overwrites a damaged or newer one', async () => {
    const { home, install, update, indexPath } = setUp();
    await install();
    const stored = JSON.parse(home.read(indexPath));
    stored.note = stored.installations.kit.note = 'kept';
    home.write(indexPath, stored);
    await update(kit({ version: '1.1.0' }));
    expect(JSON.parse(home.read(indexPath))).toMatchObject({
      note: 'kept',
      installations: { kit: { note: 'kept', version: '1.1.0' } },
    });
    for (const text of ['{"schema_version":1,"insta', '{"schema_version":2,"installations":{}}']) {
      home.write(indexPath, text);
      await expect(install(kit(), 'other')).rejects.toThrow(indexPath);
      expect(home.read(indexPath)).toBe(text);
    }
  });

  it('makes no index beside a config that is not there', async () => {
    const { home, archived } = setUp();
    const { call } = openApp(home, { configPath: join(home.root, 'typo/config.json') });
    const source = await archived(kit());
    await expect(call('packages.install', { source })).rejects.toThrow(/no config at/);
    expect(existsSync(join(home.root, 'typo'))).toBe(false);
  });

  it('takes the bytes of a dropped file', async () => {
    const { call, index } = setUp();
    const archive = await archiveOf(kit());
    const source = { name: 'kit.rawpkg', base64: archive.toString('base64') };
    await call('packages.install', { source });
    expect(readFileSync(index().kit.source.path)).toEqual(archive);
  });

  it("runs a dependency's hook", async () => {
    const { call, install, index, store } = setUp();
    const base = await archiveOf(kit({}, hookFiles('guard', { reason: 'From the base' })));
    await install(dependentKit(base));
    expect(index().kit.dependencies).toEqual({ base: sha256(base) });
    expect(readdirSync(store)).toContain(sha256(base));
    const id = 'pkgdep/kit/base/hooks/guard';
    await call('config.attach', { agent: 'coder', id });
    expect(await fire(call, { agent: 'coder' })).toMatchObject({
      verdict: 'deny',
      reason: 'From the base',
      steps: [{ receipt: { id } }],
    });
    await expect(call('packages.remove', { alias: 'kit' })).rejects.toThrow(id);
  });

  it('loses no package when several processes install at once', async () => {
    const { home, archived, index, store } = setUp();
    const { path } = await archived(kit());
    const aliases = ['a', 'b', 'c', 'd'];
    const runs = await Promise.all(
      aliases.map((alias) => home.cli(['package', 'install', path, '--as', alias])),
    );
    expect(runs.map(({ stderr }) => stderr)).toEqual(['', '', '', '']);
    expect(Object.keys(index()).sort()).toEqual(aliases);
    expect(readdirSync(store)).toHaveLength(1);
  });

  it('leaves the index and the store usable when it is killed', async () => {
    const { home, call, install, store } = setUp();
    await install(kit(), 'earlier');
    const bulk = Array.from({ length: 600 }, (_, n) => [`data/${n}/file`, `${n}`]);
    const path = writeSource(
      home,
      'big',
      kit({ files: ['hooks', 'data'] }, Object.fromEntries(bulk)),
    );
    const child = home.spawn(['package', 'install', path]);
    const watcher = watch(store, () => child.kill('SIGKILL'));
    const [, signal] = await once(child, 'exit');
    watcher.close();
    expect(signal).toBe('SIGKILL');

    expect((await fire(call, { hook: 'pkg/earlier/hooks/guard' })).verdict).toBe('deny');
    await call('packages.install', { source: { path } });
    expect((await call('packages.inspect', { alias: 'kit' })).otherFiles).toHaveLength(601);
  }, 120_000);

  it.skipIf(!canFillDisk)(
    'says so when the disk is full, and leaves nothing half stored',
    async () => {
      const { home, archived, indexPath, store } = setUp();
      const { path } = await archived(kit());
      const args = ['package', 'install', path, '--json'];
      const { json } = cliOnFullDisk(home, store, args, { spareBytes: 8192 });
      expect(json.error).toMatchObject({
        code: 'disk_full',
        message: expect.stringContaining(store),
      });
      expect(readdirSync(store)).toEqual([]);
      expect(existsSync(indexPath)).toBe(false);
    },
  );

  it('clears away old stages, but not one that may be in use', async () => {
    const { install, store } = setUp();
    for (const name of ['.stage-old', '.stage-new'])
      mkdirSync(join(store, name), { recursive: true });
    utimesSync(join(store, '.stage-old'), 0, 0);
    await install();
    expect(readdirSync(store).filter((name) => name.startsWith('.'))).toEqual(['.stage-new']);
  });

  it('notices a stored copy that was changed, and repairs it', async () => {
    const { home, call, install, store } = setUp();
    const { digest } = await install();
    home.write(join(store, digest, 'content/hooks/guard/run.sh'), 'exit 0');
    const codes = async () =>
      (await call('packages.inspect', { alias: 'kit' })).findings.map(({ code }) => code);
    expect(await codes()).toContain('store_changed');
    await call('packages.repair', { alias: 'kit' });
    expect(await codes()).not.toContain('store_changed');
    expect((await fire(call, { hook: GUARD })).verdict).toBe('deny');
  });
});

describe('link', () => {
  it('reads the folder as it is now, and says when it is invalid or gone', async () => {
    const { home, call, index } = setUp();
    const path = writeSource(home, 'kit', kit());
    await call('packages.link', { path });
    expect(index().kit).toMatchObject({ digest: null, source: { kind: 'link', path } });
    writeSource(home, 'kit', hookFiles('guard', { reason: 'Edited' }));
    expect((await fire(call, { hook: GUARD })).reason).toBe('Edited');
    writeSource(home, 'kit', hookFiles('guard', { args: ['./gone.sh'] }));
    expect((await call('packages.list')).packages[0].problem).toContain('gone.sh');
    rmSync(path, { recursive: true });
    expect((await call('packages.list')).packages[0].problem).toContain(path);
    await call('packages.remove', { alias: 'kit' });
    expect(index()).toEqual({});
  });
});

describe('update', () => {
  it('shows the diff, then takes effect', async () => {
    const { call, install, archived } = setUp({ coder: [GUARD] });
    await install(kit({}, { 'hooks/old.txt': 'old' }));
    const source = await archived(
      kit(
        { version: '1.1.0' },
        { ...hookFiles('guard', { reason: 'Newer' }), 'hooks/new.txt': 'new' },
      ),
    );
    const preview = await call('packages.previewUpdate', { alias: 'kit', source });
    expect(preview).toMatchObject({ from: { version: '1.0.0' }, blockers: [] });
    expect(preview.changes.map(({ path, before, after }) => [path, !!before, !!after])).toEqual([
      ['hooks/guard/run.sh', true, true],
      ['hooks/new.txt', false, true],
      ['hooks/old.txt', true, false],
      ['raw-package.json', true, true],
    ]);
    await call('packages.update', { alias: 'kit', source });
    expect((await fire(call, { agent: 'coder' })).reason).toBe('Newer');
  });

  const renamedExport = { exports: { hooks: { other: 'hooks/guard' } } };
  const when = { source: 'arguments', any: 'cmdline', regex: 'rm' };
  const unbindable = hookFiles('guard', { events: [{ name: 'PreToolUse', when }] });
  const bound = { from: 'pkg/kit/agents/coder' };
  const inputs = { type: 'object', required: ['region'] };

  it.each([
    ['a hook in use would vanish', [GUARD], kit(renamedExport), /"coder" uses pkg\/kit\/hooks/],
    ['a bound agent would vanish', bound, kit(), /uses pkg\/kit\/agents\/coder/],
    ['a condition would no longer bind', [GUARD], kit({}, unbindable), /"coder".*cmdline/],
    ['an inherited hook would not load', bound, agentKit({}, {}, unbindable), /"coder".*cmdline/],
    ['Raw lacks a capability', [GUARD], kit({ requires: ['raw.hook/3'] }), /raw.hook\/3/],
    ['a new input is required', bound, agentKit({ inputs }), /region is required/],
  ])('is refused when %s', async (_, coder, files, cause) => {
    const { home, install, update, indexPath, store } = setUp({ coder });
    await install(agentKit());
    const before = home.read(indexPath);
    await expect(update(files)).rejects.toThrow(cause);
    expect(home.read(indexPath)).toBe(before);
    expect(readdirSync(store)).toHaveLength(1);
  });

  it("is refused when a tool's new schema would stop the user's own hook", async () => {
    const withTool = (field) =>
      kit(
        { files: ['hooks', 'tools'], exports: { tools: { lint: 'tools/lint' } } },
        {
          'tools/lint/tool.json': { input_schema: { properties: { [field]: { type: 'string' } } } },
        },
      );
    const coder = { tools: { use: ['pkg/kit/tools/lint'] }, hooks: { use: ['local/mine'] } };
    const { home, install, update } = setUp({ coder });
    home.hook('mine', { events: [{ name: 'PreToolUse', when }] });
    await install(withTool('cmdline'));
    await expect(update(withTool('renamed'))).rejects.toThrow(/local\/mine.*cmdline/);
  });

  it('goes ahead when an unused export vanishes, or an agent was broken already', async () => {
    const { install, update } = setUp({ coder: ['local/missing'] });
    await expect(update(kit())).rejects.toThrow(/No package.*"kit"/);
    await install();
    expect(await update(kit(renamedExport))).toMatchObject({ changed: true });
  });
});

describe('remove', () => {
  it.each([
    ['hooks.use', [GUARD]],
    ['from', { from: 'pkg/kit/agents/coder' }],
    ['overrides.hooks.use', { from: 'pkg/x/agents/x', overrides: { hooks: { use: [GUARD] } } }],
    ['tools.use[0].ref', { tools: { use: [{ ref: 'pkg/kit/tools/lint', as: 'lint' }] } }],
  ])('is refused for a use in %s', async (place, coder) => {
    const { call, install, index } = setUp({ coder });
    await install(agentKit());
    await expect(call('packages.remove', { alias: 'kit' })).rejects.toThrow(
      `agents.coder.${place}`,
    );
    expect(index()).toHaveProperty('kit');
  });

  it('is refused while the config cannot be read, or for an unknown alias', async () => {
    const { home, call, install } = setUp();
    await install();
    await expect(call('packages.remove', { alias: 'kits' })).rejects.toThrow(/Did you mean "kit"/);
    home.write(home.configPath, `{"agents": {"coder": {"hooks": {"use": ["${GUARD}"`);
    await expect(call('packages.remove', { alias: 'kit' })).rejects.toThrow(/cut off/);
  });

  it('drops only the entry, and can be undone', async () => {
    const { home, call, install, index, indexPath, store } = setUp({ a: ['pkg/kit2/hooks/guard'] });
    await install();
    const before = home.read(indexPath);
    const { entry } = await call('packages.remove', { alias: 'kit' });
    expect(index()).toEqual({});
    expect(readdirSync(store)).toHaveLength(1);
    await call('packages.restore', { alias: 'kit', entry });
    expect(home.read(indexPath)).toBe(before);
  });
});

describe('binding an agent', () => {
  const binding = { from: 'pkg/kit/agents/coder', name: 'shared', model: 'local' };

  it('adds it and changes no other byte', async () => {
    const { home, call, install } = setUp();
    await install(agentKit());
    const before = '\uFEFF{\r\n\t"models": {"local": {"n": 1e3}},\r\n\t"agents": {\r\n\t\t"a": {}';
    home.write(home.configPath, `${before}\r\n\t}\r\n}`);
    expect(await call('packages.bindAgent', binding)).toEqual({ agent: 'shared', hooks: [GUARD] });
    expect(home.read(home.configPath)).toBe(
      `${before},\r\n\t\t"shared": { "from": "pkg/kit/agents/coder", "model": "local" }\r\n\t}\r\n}`,
    );
    expect((await fire(call, { agent: 'shared' })).verdict).toBe('deny');
  });

  it.each([
    [{ name: 'coder' }, /already has an agent/],
    [{ name: ' ' }, /name/],
    [{ model: 'locl' }, /Did you mean "local"/],
    [{ from: 'pkg/kit/agents/gone' }, /gone/],
    [{ from: GUARD }, /attach/],
    [{ inputs: {} }, /region is required/],
    [{ inputs: { region: 1 } }, /region must be of type string/],
  ])('refuses %j', async (change, cause) => {
    const { home, call, install } = setUp();
    const properties = { region: { type: 'string' } };
    await install(agentKit({ inputs: { type: 'object', required: ['region'], properties } }));
    const before = home.read(home.configPath);
    const input = { ...binding, inputs: { region: 'eu' }, ...change };
    await expect(call('packages.bindAgent', input)).rejects.toThrow(cause);
    expect(home.read(home.configPath)).toBe(before);
  });
});

it('flags an update to a lower version as a downgrade', async () => {
  const { call, archived, install } = setUp();
  await install(kit({ version: '1.10.0' }));
  const flagged = {};
  for (const version of ['1.9.0', '1.10.0-rc.1', '1.10.0', '2.0.0']) {
    const source = await archived(kit({ version }));
    flagged[version] = (await call('packages.previewUpdate', { alias: 'kit', source })).downgrade;
  }
  expect(flagged).toEqual({ '1.9.0': true, '1.10.0-rc.1': true, '1.10.0': false, '2.0.0': false });
});
