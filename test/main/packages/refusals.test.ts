import { existsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadArchive } from '#main/packages/format/load.ts';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import {
  agentKit,
  archiveOf,
  declaring,
  dependentKit,
  hookFiles,
  inventoryOf,
  kit,
  sha256,
  zipOf,
} from '../../support/packages.ts';

const MIB = 1024 * 1024;

/** Installing must fail with this cause, having stored nothing. */
async function expectRefused(archive, cause, prepare = () => {}) {
  const home = new TestHome();
  const path = home.write('kit.rawpkg', await archive);
  prepare(path);
  const error = await openApp(home)
    .call('packages.install', { source: { path } })
    .catch((error) => error);
  expect(error.message).toMatch(cause);
  expect(error.message).toContain(path);
  expect(error.code).toMatch(/^package_/);
  expect(existsSync(join(home.root, 'data'))).toBe(false);
  expect(existsSync(home.rawDir)).toBe(false);
}

/** Overwrites text with text as long, for names that a ZIP library refuses to write. */
const renamed = async (archive, from, to) =>
  Buffer.from((await archive).toString('latin1').replaceAll(from, to), 'latin1');

const many = (count, entry) => Array.from({ length: count }, (_, index) => entry(index));
const withEntry = (...entry) => archiveOf(kit(), [entry]);
const withInventory = (change) => {
  const inventory = inventoryOf(kit());
  change(inventory.files, inventory.files['hooks/guard/run.sh']);
  return zipOf([...Object.entries(kit()), ['raw-integrity.json', inventory]]);
};

describe('an archive is refused for', () => {
  it.each([
    ['being empty', () => Buffer.alloc(0), /not a ZIP/],
    ['being text', () => Buffer.from('<html>Not found</html>'.repeat(9)), /not a ZIP/],
    ['being cut short', async () => (await archiveOf(kit())).subarray(0, 600), /cut short/],
    ['no inventory', () => zipOf(Object.entries(kit())), /no raw-integrity.json/],
    ['no manifest', () => archiveOf(hookFiles('guard')), /no raw-package.json/],
    ['a parent segment', () => renamed(withEntry('zz/evil', ''), 'zz/', '../'), /"\.\." segment/],
    ['a dot segment', () => renamed(withEntry('z/evil', ''), 'z/evil', './evil'), /"\." or/],
    ['an absolute path', () => renamed(withEntry('zevil', ''), 'zevil', '/evil'), /is absolute/],
    ['an empty segment', () => renamed(withEntry('a/zevil', ''), '/zevil', '//evil'), /empty seg/],
    ['a backslash', () => renamed(withEntry('a-evil', ''), '-evil', '\\evil'), /backslash/],
    ['a colon', () => renamed(withEntry('c-evil', ''), '-evil', ':evil'), /colon/],
    ['a NUL', () => renamed(withEntry('é-evil', ''), '-evil', '\0evil'), /NUL/],
    ['a name too long for any disk', () => withEntry('a'.repeat(256), ''), /more than 255/],
    ['17 segments', () => withEntry(`${'a/'.repeat(16)}a`, ''), /more than 16 segments/],
    [
      'a repeated path',
      () => renamed(withEntry('hooks/guard/ruN.sh', ''), 'ruN.sh', 'run.sh'),
      /occurs twice/,
    ],
    ['paths equal but for case', () => withEntry('hooks/guard/RUN.sh', ''), /differ only in case/],
    ['a file that is also a folder', () => withEntry('hooks', 'x'), /both a file and a folder/],
    ['a folder entry', () => renamed(withEntry('dirz', ''), 'dirz', 'dir/'), /is a folder/],
    ['a link', () => withEntry('link', '/etc', { unixMode: 0o120777 }), /is a link/],
    ['a pipe', () => withEntry('pipe', '', { unixMode: 0o010644 }), /special file/],
    ['an encrypted entry', () => withEntry('x', 'x', { password: 'p' }), /is encrypted/],
    ['an entry not in the inventory', () => withEntry('hooks/x', ''), /not in its inventory/],
    ['a missing entry', () => withInventory((all, one) => (all.gone = one)), /"gone", which is m/],
    ['a wrong size', () => withInventory((_, one) => one.bytes++), /its inventory says/],
    ['a wrong hash', () => withInventory((_, one) => (one.sha256 = sha256(''))), /the hash/],
    ['a setuid mode', () => withInventory((_, one) => (one.mode = 0o4755)), /420 or 493/],
    ['an undeclared entry', () => archiveOf(kit({}, { 'x.txt': '' })), /"x.txt" is not declared/],
  ])('%s', (_, make, cause) => expectRefused(make(), cause));

  it('4097 entries', { timeout: 120_000 }, () =>
    expectRefused(zipOf(many(4097, (n) => [`f${n}`, '', { level: 0 }])), /more than 4096 entries/),
  );

  it('a file that expands past 16 MiB', () =>
    expectRefused(withEntry('big', Buffer.alloc(16 * MIB + 1)), /"big" is over the limit of 16/));

  it('declaring 4 GiB', () =>
    expectRefused(declaring(withEntry('big', 'x'), 'expanded', 2 ** 32 - 2), /limit of 16 MiB/));

  it('declaring more than 128 MiB in all', () => {
    const archive = zipOf(many(9, (n) => [`big${n}`, 'x']));
    return expectRefused(declaring(archive, 'expanded', 16 * MIB), /expanded size is over/);
  });

  it('expanding to more than it declares', () => {
    const archive = withEntry('big', Buffer.alloc(32 * MIB));
    return expectRefused(declaring(archive, 'expanded', 10), /"big" cannot be unpacked/);
  });

  it('entries that share their bytes', () => {
    const archive = zipOf(many(20, (n) => [`big${n}`, 'x']));
    return expectRefused(declaring(archive, 'compressed', 1000), /claim more bytes than it has/);
  });

  it('being over 128 MiB itself', () =>
    expectRefused('', /archive is over the limit/, (path) => truncateSync(path, 128 * MIB + 1)));

  it('any damaged byte that changes a file, with a coded error', async () => {
    const archive = await archiveOf(kit());
    const { files } = await loadArchive('kit', archive);
    const flips = fc.tuple(fc.nat(archive.length - 1), fc.integer({ min: 1, max: 255 }));
    const property = fc.asyncProperty(flips, async ([offset, bits]) => {
      const copy = Buffer.from(archive);
      copy[offset] ^= bits;
      const result = await loadArchive('kit', copy).catch((error) => error);
      if (result instanceof Error) expect(result.code).toMatch(/^package_/);
      else expect(result.files).toEqual(files);
    });
    await fc.assert(property, { numRuns: 200 });
  });
});

describe('a manifest is refused for', () => {
  const text = JSON.stringify(kit()['raw-package.json']);
  it.each([
    ['a comment', `// kit\n${text}`, /line 1, column 1: JSON has no comments/],
    ['a repeated key', text.replace('{', '{"name":"@a/b",'), /key name is repeated/],
    ['its size', text + ' '.repeat(MIB), /over the limit of 1 MiB/],
  ])('%s', (_, content, cause) =>
    expectRefused(archiveOf(kit({}, { 'raw-package.json': content })), cause),
  );

  it.each([
    [{ schema_version: 2 }, /schema_version must be 1/],
    [{ name: undefined }, /name is missing/],
    [{ name: 'kit' }, /name must be "@owner\/name"/],
    [{ name: '@Demo/kit' }, /name must be/],
    [{ name: `@a/${'b'.repeat(128)}` }, /at most 130/],
    [{ version: 'v1.0.0' }, /version must be SemVer/],
    [{ version: '1.0.0+7' }, /version must be SemVer/],
    [{ version: '1.0' }, /version must be SemVer/],
    [{ description: ' ' }, /description must be text that is not blank/],
    [{ description: 'x'.repeat(4097) }, /at most 4096/],
    [{ files: [] }, /files must be a list of 1 to 4096/],
    [{ files: ['hooks', 'hooks'] }, /distinct/],
    [{ files: ['./hooks'] }, /files\[0\] \(".\/hooks"\)/],
    [{ files: ['hooks', 'docs/*'] }, /files\[1\].*no such file/],
    [{ files: ['hooks', 'raw-integrity.json'] }, /name of the inventory/],
    [{ exports: {} }, /exports must be an object with at least one/],
    [{ exports: { hooks: {} } }, /exports.hooks must be a non-empty map/],
    [{ exports: { hook: { guard: 'hooks/guard' } } }, /Did you mean "hooks"/],
    [{ exports: { hooks: { Guard: 'hooks/guard' } } }, /the name "Guard" in exports.hooks/],
    [{ exports: { skills: { tips: 'skills/tips' } } }, /exports.skills.tips.*not among/],
    [{ requires: many(65, (n) => `raw.x/${n}`) }, /at most 64/],
    [{ requires: ['raw.hook/1'] }, /raw.hook\/1, which Raw refuses/],
    [{ inputs: [] }, /inputs must be a JSON Schema object/],
    [{ licence: 'MIT' }, /licence is not a known key. Did you mean "license"/],
  ])('%j', (manifest, cause) => expectRefused(archiveOf(kit(manifest)), cause));

  it('naming one large hook.json thousands of times', () => {
    const hooks = Object.fromEntries(many(20_000, (n) => [`h${n}`, 'hooks/guard']));
    const files = hookFiles('guard', { args: many(15, () => 'x'.repeat(4000)) });
    return expectRefused(archiveOf(kit({ exports: { hooks } }, files)), /JSON .* over the limit/);
  });

  it('but not for what Raw allows', async () => {
    const manifest = {
      version: '1.0.0-rc.1',
      files: ['hooks/guard/hook.json', 'hooks/guard/run.sh'],
      exports: { hooks: { other_key: 'hooks/guard' } },
      metadata: { anything: [1] },
    };
    const files = kit(manifest);
    files['raw-package.json'] = `\uFEFF${JSON.stringify(files['raw-package.json'])}\r\n`;
    const { hooks } = await loadArchive('kit', await archiveOf(files));
    expect(hooks).toMatchObject([{ name: 'other_key', manifest: { name: 'guard' } }]);
  });
});

describe('a package is refused for a hook with', () => {
  const when = { any: 'command', regex: 'rm' };
  it.each([
    ['no manifest', { 'hooks/guard/hook.json': undefined }, /hook.json/],
    [
      "a name other than its folder's",
      { 'hooks/guard/hook.json': hookFiles('other')['hooks/other/hook.json'] },
      /name/,
    ],
    ['an undeclared script', hookFiles('guard', { args: ['./gone.sh'] }), /gone.sh/],
    ['no protocol_version', hookFiles('guard', { protocol_version: undefined }), /protocol_v/],
    ['no when.source', hookFiles('guard', { events: [{ name: 'PreToolUse', when }] }), /source/],
    ['an unknown event', hookFiles('guard', { events: [{ name: 'Boot' }] }), /Boot/],
  ])('%s', (_, files, cause) => expectRefused(archiveOf(kit({}, files)), cause));
});

describe('a package is refused for an agent with', () => {
  it.each([
    [{ model: 'local' }, /names a model/],
    [{ hooks: { use: ['local/guard'] } }, /hooks.use\[0\].*"local\/guard"/],
    [{ hooks: { use: ['pkg/kit/hooks/guard'] } }, /hooks.use\[0\]/],
    [{ hooks: { use: ['#hooks/gone'] } }, /does not export/],
    [{ hooks: { use: ['dep:base#hooks/guard'] } }, /does not export/],
    [{ hooks: { use: ['#hooks/guard', '#hooks/guard'] } }, /twice/],
    [{ hooks: { use: '#hooks/guard' } }, /must be a list/],
    [{ tools: { use: [{ ref: 'agent/lint', as: 'lint' }] } }, /tools.use\[0\]/],
  ])('%j', (agent, cause) => expectRefused(archiveOf(agentKit({}, agent)), cause));
});

describe('a package is refused for a dependency', () => {
  const nested = async (levels) =>
    archiveOf(levels ? dependentKit(await nested(levels - 1)) : kit());

  it.each([
    [{ digest: sha256('') }, /Dependency "base".*has the digest/],
    [{ version: '2.0.0' }, /is @demo\/kit 1.0.0, not @demo\/kit 2.0.0/],
    [{ name: '@demo/other' }, /not @demo\/other/],
    [{ archive: 'deps/gone.rawpkg' }, /dependencies.base.archive must be a file/],
  ])('declared as %j', async (dependency, cause) =>
    expectRefused(archiveOf(dependentKit(await nested(0), dependency)), cause),
  );

  it('that is invalid itself', async () => {
    const inner = await archiveOf(kit({ description: '' }));
    await expectRefused(archiveOf(dependentKit(inner)), /Dependency "base": .*description/);
  });

  it('five levels down, but not four', async () => {
    await expectRefused(nested(5), /more than 4 levels/);
    expect((await loadArchive('kit', await nested(4))).dependencies.size).toBe(1);
  });

  it('that multiplies its work', async () => {
    const inner = await zipOf([
      ...Object.entries(kit({}, { 'hooks/pad': Buffer.alloc(4 * MIB) })).map((entry) => [
        ...entry,
        { level: 0 },
      ]),
      ['raw-integrity.json', inventoryOf(kit({}, { 'hooks/pad': Buffer.alloc(4 * MIB) }))],
    ]);
    const { base } = dependentKit(inner)['raw-package.json'].dependencies;
    const dependencies = Object.fromEntries(many(3000, (n) => [`d${n}`, base]));
    await expectRefused(
      archiveOf(dependentKit(inner, {}, { dependencies })),
      /with its dependencies is over the limit/,
    );
  });
});
