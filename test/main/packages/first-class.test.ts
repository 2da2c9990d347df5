import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openApp } from '../../support/app.ts';
import { saveInherited } from '../../support/bound-agent.ts';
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

const when = { source: 'arguments', any: 'command', regex: '^rm ' };
const events = [{ name: 'PreToolUse', match: 'builtin/bash', when }];
const shell = (command) => ({ event: 'PreToolUse', tool: 'builtin/bash', arguments: { command } });

/** Lays packages out by hand as Raw's installer does, so that none of our own writing is involved. */
async function installAsRaw(home, files, base) {
  const store = async (content) => {
    const archive = await archiveOf(content);
    const folder = join('data/raw/packages/sha256', sha256(archive));
    home.write(join(folder, 'artifact.rawpkg'), archive);
    writeSource(home, join(folder, 'content'), content);
    return archive;
  };
  const baseArchive = await store(base);
  const entry = {
    digest: sha256(await store(files(baseArchive))),
    name: '@demo/kit',
    version: '1.0.0',
    source: { kind: 'archive', path: '/somewhere/kit.rawpkg' },
    dependencies: { base: sha256(baseArchive) },
  };
  const index = { schema_version: 1, installations: { kit: entry } };
  home.write(`${home.configPath}.packages.lock.json`, index);
}

describe.each([
  ['pkg/kit/hooks/no-rm', 'From the kit'],
  ['pkgdep/kit/base/hooks/no-rm', 'From the base'],
])('%s, installed by Raw under a key that is not its name,', (id, reason) => {
  async function setUp(agents) {
    const home = new TestHome();
    home.config(agents);
    const exports = { hooks: { 'no-rm': 'hooks/guard' } };
    const guard = (reason) => hookFiles('guard', { events, reason });
    await installAsRaw(
      home,
      (base) => dependentKit(base, {}, { exports }, guard('From the kit')),
      kit({ exports }, guard('From the base')),
    );
    return { home, ...openApp(home) };
  }

  it('is listed, checked, attached and fired, and leaves a receipt', async () => {
    const { call } = await setUp();
    await call('config.attach', { agent: 'coder', id });
    const { hooks } = await call('hooks.list');
    expect(hooks.find((hook) => hook.id === id)).toMatchObject({ valid: true, usedBy: ['coder'] });
    const { findings } = await call('hooks.check');
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect((await call('packages.list')).packages).toMatchObject([{ usedBy: [{ ref: id }] }]);
    expect((await call('packages.inspect', { alias: 'kit' })).findings).toEqual([]);

    const fire = (command) =>
      call('run.fire', { target: { agent: 'coder' }, spec: shell(command) });
    expect((await fire('ls')).steps).toMatchObject([{ id, status: 'skipped' }]);
    expect(await fire('rm x')).toMatchObject({ verdict: 'deny', reason });
    for (const hook of [id, 'pkg*/kit/**']) {
      expect((await call('receipts.list', { filter: { hook } })).receipts).toMatchObject([
        { id, outcome: 'denied', agent: 'coder' },
      ]);
    }
  });

  it('has saved cases, which are kept outside the store', async () => {
    const { home, call } = await setUp();
    const subject = { hook: id };
    const cases = [{ name: 'denies', ...shell('rm x'), expect: { verdict: 'deny', reason } }];
    await call('cases.add', { subject, cases });
    expect((await call('cases.list', { subject })).path).toContain(home.rawDir);
    expect(await call('cases.run')).toMatchObject({ passed: 1, failed: 0 });
  });

  it('is read-only, and can be copied to edit', async () => {
    const { call } = await setUp();
    const edits = [{ path: 'new.txt', text: 'x', revision: 'missing' }];
    for (const [channel, input] of [
      ['editor.save', { id, edits }],
      ['editor.deleteFile', { id, path: 'run.sh' }],
      ['editor.setExecutable', { id, path: 'run.sh', executable: true }],
      ['editor.rename', { id, to: 'local/moved' }],
      ['editor.delete', { id }],
    ]) {
      await expect(call(channel, input)).rejects.toThrow(/package/);
    }
    await call('editor.duplicate', { id, to: 'local/mine' });
    await call('editor.save', { id: 'local/mine', edits });
    const trace = await call('run.fire', { target: { hook: 'local/mine' }, spec: shell('rm x') });
    expect(trace.reason).toBe(reason);
    expect((await call('packages.inspect', { alias: 'kit' })).findings).toEqual([]);
  });
});

describe('a bound agent', () => {
  const INHERITED = ['pkgdep/kit/base/hooks/guard', 'pkg/kit/hooks/guard'];

  async function setUp(base = kit(), tools = ['builtin/bash']) {
    const home = new TestHome();
    home.config({ shared: { from: 'pkg/kit/agents/coder' } });
    const agent = {
      tools: { use: tools },
      hooks: { use: ['dep:base#hooks/guard', '#hooks/guard'] },
    };
    const { 'raw-package.json': manifest, ...files } = agentKit({}, agent);
    const declared = { exports: manifest.exports, files: [...manifest.files, 'deps'] };
    await installAsRaw(home, (archive) => dependentKit(archive, {}, declared, files), base);
    return { home, ...openApp(home) };
  }

  it('inherits its list, is edited through its override, and goes back', async () => {
    const { home, call } = await setUp();
    const before = home.read(home.configPath);
    expect((await call('config.read')).agents).toMatchObject([{ hooks: INHERITED }]);
    const hooks = INHERITED.toReversed();
    const { warnings } = await call('config.order', { agent: 'shared', hooks });
    expect(warnings).toMatchObject([{ code: 'list_overridden' }]);
    expect(JSON.parse(home.read(home.configPath)).agents.shared.overrides.hooks.use).toEqual(hooks);
    await saveInherited(call, 'shared');
    expect(home.read(home.configPath)).toBe(before);
  });

  it.each([
    ['target', []],
    ['missing', [{ code: 'when_field_unknown', hook: INHERITED[0] }]],
  ])("has a condition on %s held to a dependency's tool", async (any, errors) => {
    const input_schema = { type: 'object', properties: { target: { type: 'string' } } };
    const subscription = { ...events[0], match: '@demo/kit#tools/lint', when: { ...when, any } };
    const exports = { hooks: { guard: 'hooks/guard' }, tools: { lint: 'tools/lint' } };
    const base = kit(
      { files: ['hooks', 'tools'], exports },
      {
        ...hookFiles('guard', { events: [subscription] }),
        'tools/lint/tool.json': { name: 'lint', input_schema },
      },
    );
    const { call } = await setUp(base, ['dep:base#tools/lint']);
    const { findings } = await call('hooks.check', { agent: 'shared' });
    expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject(errors);
  });
});
