import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import { agentKit, hookFiles, kit, writeSource } from '../../support/packages.ts';

const [GUARD, AUDIT] = ['pkg/kit/hooks/guard', 'pkg/kit/hooks/audit'];
const FROM = 'pkg/kit/agents/coder';
const denies = (name, command = name) => ({
  name,
  event: 'PreToolUse',
  tool: 'builtin/bash',
  arguments: { command },
  expect: { verdict: 'deny' },
});

async function recipient(files, agents) {
  const home = new TestHome();
  home.config(agents);
  const { call } = openApp(home);
  await call('packages.install', { source: { path: writeSource(home, 'kit', files) } });
  const lists = async () => (await call('config.read')).agents.map(({ hooks }) => hooks);
  return { home, call, lists };
}

const withAudit = (agent, audit) =>
  agentKit(
    {
      version: '1.1.0',
      exports: {
        hooks: { guard: 'hooks/guard', audit: 'hooks/audit' },
        agents: { coder: 'agents/coder.json' },
      },
    },
    agent,
    hookFiles('audit', audit),
  );

describe("a package's cases", () => {
  async function exported(casesOf, more) {
    const home = new TestHome();
    home.write(home.configPath, { models: { m: { api_key: 'sk-very-secret' } } });
    home.hook('guard', { sh: 'exit 2' });
    home.write(join(home.rawDir, 'hook-cases/guard.json'), { version: 1, cases: casesOf(home) });
    const { call } = openApp(home);
    const out = join(home.base, 'kit');
    const request = { hooks: ['local/guard'], name: '@me/kit', version: '1.0.0', out, ...more };
    return { home, call, out, plan: await call('packages.export', request) };
  }

  it("leave without the author's keys and paths, and run for a recipient", async () => {
    const author = await exported(({ root }) => [
      denies('home', `cat ${root}/.ssh/id_rsa`),
      denies('curl -H sk-very-secret'),
      denies('cat /home/colleague/notes'),
    ]);
    const { findings, files } = author.plan;
    expect(findings.map(({ code }) => code)).toEqual(['case_left_out', 'case_left_out']);
    expect(JSON.stringify(author.plan)).not.toContain('sk-very-secret');
    expect(JSON.stringify(files)).not.toMatch(/colleague|hookbench-/);
    const path = `${author.out}.rawpkg`;
    await author.call('packages.pack', { path: author.out, out: path });

    const home = new TestHome();
    home.config();
    const { call } = openApp(home);
    expect(await call('packages.verify', { source: { path } })).toMatchObject({
      ok: true,
      savedCases: 1,
    });
    await call('packages.install', { source: { path } });
    const subject = { hook: GUARD };
    await call('cases.add', { subject, cases: [denies('home', 'mine')] });
    expect(await call('cases.list', { subject })).toMatchObject({
      cases: [denies('home (2)', 'cat {{home}}/.ssh/id_rsa'), denies('home', 'mine')],
      packaged: ['home (2)'],
    });
    expect(await call('cases.run')).toMatchObject({ passed: 2, failed: 0 });
    await call('editor.duplicate', { id: GUARD, to: 'local/copy' });
    expect((await call('cases.list', { subject: { hook: 'local/copy' } })).cases).toHaveLength(2);
  });

  it('stay behind on request', async () => {
    const { out, plan } = await exported(() => [denies('ls')], { exclude: ['hook-cases'] });
    expect(plan.leftOut).toMatchObject([{ path: 'hook-cases' }]);
    expect(existsSync(join(out, 'hook-cases'))).toBe(false);
  });

  it('do not keep it from installing when they are damaged, but fail verify and test', async () => {
    const files = kit({ files: ['hooks', 'hook-cases'] }, { 'hook-cases/guard.json': '{' });
    const { home, call } = await recipient(files);
    expect(
      await call('packages.verify', { source: { path: join(home.root, 'kit') } }),
    ).toMatchObject({
      ok: false,
      findings: [{ severity: 'warning' }, { severity: 'error', code: 'cases_invalid' }],
    });
    expect(await call('cases.run')).toMatchObject({ passed: 0, failed: 1 });
  });
});

describe('attaching a package', () => {
  it('adds what each agent lacks, and leaves a paused hook paused', async () => {
    const agents = { bare: [], half: [AUDIT], paused: [GUARD], bound: { from: FROM } };
    const { home, call, lists } = await recipient(withAudit(), agents);
    const entries = [{ id: GUARD, paused: true }];
    const pause = { agent: 'paused', entries, expected: [GUARD], inherits: false };
    await call('agents.save', { configPath: home.configPath, ...pause });

    const request = { alias: 'kit', agents: Object.keys(agents) };
    expect(await call('packages.attach', request)).toMatchObject([
      { added: [GUARD, AUDIT] },
      { added: [GUARD] },
      { added: [AUDIT], paused: [GUARD] },
      { added: [AUDIT], wasInherited: true, warnings: [{ code: 'list_overridden' }] },
    ]);
    expect(await lists()).toEqual([[GUARD, AUDIT], [AUDIT, GUARD], [AUDIT], [GUARD, AUDIT]]);
    const once = home.read(home.configPath);
    await call('packages.attach', request);
    expect(home.read(home.configPath)).toBe(once);
  });

  it('changes no agent if one could not start', async () => {
    const events = [
      { name: 'PreToolUse', when: { source: 'arguments', any: 'command', regex: 'x' } },
    ];
    const using = (tool) => ({ tools: { use: [tool] } });
    const agents = { shell: using('builtin/bash'), reader: using('builtin/read_file') };
    const { call, lists } = await recipient(withAudit({}, { events }), agents);
    const request = { alias: 'kit', agents: ['shell', 'reader'] };
    await expect(call('packages.attach', request)).rejects.toThrow(/reader could not start/);
    expect(await lists()).toEqual([[], []]);
    await call('packages.attach', { ...request, hooks: ['guard'] });
    expect(await lists()).toEqual([[GUARD], [GUARD]]);
  });
});

it.each([
  ['lists', { hooks: { use: ['#hooks/guard', '#hooks/audit'] } }, ['own', 'overridden']],
  ['does not list', {}, ['own', 'overridden', 'inherits']],
])('an update with a hook that its agent %s says who will not get it', async (_, agent, names) => {
  const { home, call } = await recipient(agentKit(), {
    own: [GUARD],
    overridden: { from: FROM, overrides: { hooks: { use: [] } } },
    inherits: { from: FROM },
    stranger: [],
  });
  const source = { path: writeSource(home, 'next', withAudit(agent)) };
  expect(await call('packages.previewUpdate', { alias: 'kit', source })).toMatchObject({
    addedHooks: [AUDIT],
    leftBehind: names.map((name) => ({
      agent: name,
      hooks: [AUDIT],
      overridden: name === 'overridden',
    })),
  });
});
