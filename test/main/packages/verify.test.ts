import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { verificationLines } from '#main/hosts/cli/commands/package/lines.ts';
import { TEMPLATES } from '#shared/editor/templates.ts';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import { agentKit, archiveOf, dependentKit, hookFiles, kit } from '../../support/packages.ts';

async function verify(home, files, options = {}) {
  const source = { path: home.write('kit.rawpkg', await archiveOf(files)) };
  return openApp(home).call('packages.verify', { source, ...options });
}

function saveCase(home, expected) {
  const call = { event: 'PreToolUse', tool: 'builtin/bash', arguments: { command: 'ls' } };
  const cases = [{ name: 'denies ls', ...call, expect: expected }];
  home.write(join(home.rawDir, 'hook-cases/guard.json'), { version: 1, cases });
}

describe('verify', () => {
  it("binds every hook and agent, and leaves nothing in the author's home", async () => {
    const home = new TestHome();
    const inputs = {
      type: 'object',
      required: ['region'],
      properties: { region: { type: 'string' } },
    };
    const files = agentKit({ inputs });
    expect(await verify(home, files)).toMatchObject({
      ok: true,
      bound: ['pkg/kit/agents/coder', 'pkg/kit/hooks/guard'],
      findings: [{ code: 'inputs_required', severity: 'warning' }],
    });
    expect(readdirSync(home.root).sort()).toEqual(['kit.rawpkg', 'my project']);
  });

  it("fails while an author's path remains, in a dependency too", async () => {
    const home = new TestHome();
    const own = kit({}, { 'hooks/guard/run.sh': `#!/bin/sh\ncat "${home.root}/words"` });
    expect(await verify(home, own)).toMatchObject({
      ok: false,
      otherHomes: [],
      findings: [{ severity: 'error', code: 'author_path', file: 'hooks/guard/run.sh', line: 2 }],
    });
    expect((await verify(home, dependentKit(await archiveOf(own)))).ok).toBe(false);
  });

  it("fails for anyone's home folder, unless it is meant", async () => {
    const home = new TestHome();
    const files = kit({}, { 'hooks/guard/protected.txt': '/home/deploy/.ssh' });
    expect(await verify(home, files)).toMatchObject({ ok: false, otherHomes: ['/home/deploy'] });
    const allowPaths = ['/home/deploy/'];
    expect((await verify(home, files, { allowPaths })).ok).toBe(true);
    const both = kit({}, { 'hooks/guard/protected.txt': '/home/deploy/.ssh /home/deployer/x' });
    expect((await verify(home, both, { allowPaths })).ok).toBe(false);
  });

  const when = { source: 'arguments', any: 'cmdline', regex: 'rm' };
  const events = [{ name: 'PreToolUse', match: 'builtin/bash', when }];
  it.each([
    ['a condition that cannot bind', kit({}, hookFiles('guard', { events })), /cmdline/],
    ['a missing program', kit({}, hookFiles('guard', { command: 'no-such' })), /no-such/],
    ['an unknown capability', kit({ requires: ['raw.hook/3'] }), /raw.hook\/3/],
  ])('fails for %s', async (_, files, cause) => {
    const { ok, findings } = await verify(new TestHome(), files);
    expect(ok).toBe(false);
    expect(findings.find(({ severity }) => severity === 'error').message).toMatch(cause);
  });

  it('passes, with a warning, a condition that fits only some tools', async () => {
    const events = [{ name: 'PreToolUse', when: { ...when, any: 'command' } }];
    const { ok, findings } = await verify(new TestHome(), kit({}, hookFiles('guard', { events })));
    expect(ok).toBe(true);
    expect(findings).toContainEqual(
      expect.objectContaining({ code: 'when_field_unknown', file: 'hooks/guard/hook.json' }),
    );
  });

  it.skipIf(process.platform === 'win32')('finds no fault in any template', async () => {
    const home = new TestHome();
    const { call } = openApp(home);
    const hooks = TEMPLATES.map(({ id }) => `local/${id}`);
    for (const { id } of TEMPLATES)
      await call('editor.create', { id: `local/${id}`, template: id });
    const out = join(home.root, 'kit');
    await call('packages.export', { hooks, name: '@me/kit', version: '1.0.0', out });
    const { findings, savedCases } = await call('packages.verify', { source: { path: out } });
    const ofThisMachine = ['command_not_found', 'interpreter_not_found'];
    const errors = findings.filter(({ severity }) => severity === 'error');
    expect(errors.filter(({ code }) => !ofThisMachine.includes(code))).toEqual([]);
    expect(savedCases).toBeGreaterThan(TEMPLATES.length);
  });

  it("runs an exported agent's cases, against its tool's new identity", async () => {
    const home = new TestHome();
    home.config({
      'My Coder': { tools: { use: ['local/lint'] }, hooks: { use: ['local/guard'] } },
    });
    home.write(join(home.rawDir, 'tools/lint/tool.json'), { name: 'lint', input_schema: {} });
    home.hook('guard', { events: [{ name: 'PreToolUse', match: 'local/lint' }], sh: 'exit 2' });
    const { call } = openApp(home);
    const saved = {
      name: 'lint',
      event: 'PreToolUse',
      tool: 'local/lint',
      expect: { verdict: 'deny' },
    };
    await call('cases.add', { subject: { agent: 'My Coder' }, cases: [saved] });
    const out = join(home.root, 'kit');
    await call('packages.export', { agent: 'My Coder', name: '@me/kit', version: '1.0.0', out });
    expect(await call('packages.verify', { source: { path: out }, run: true })).toMatchObject({
      ok: true,
      cases: [{ ref: 'pkg/kit/agents/my-coder', passed: true }],
    });
  });

  it('runs saved cases only on request, in a home that is then removed', async () => {
    const home = new TestHome();
    const marker = join(home.base, 'seen');
    const files = kit({}, { 'hooks/guard/run.sh': `printf %s "$HOME" > '${marker}'; exit 2` });
    saveCase(home, { verdict: 'deny' });
    expect(await verify(home, files)).toMatchObject({ ok: true, savedCases: 1, cases: undefined });
    expect(existsSync(marker)).toBe(false);

    const { ok, cases } = await verify(home, files, { run: true });
    expect(cases).toMatchObject([{ ref: 'pkg/kit/hooks/guard', name: 'denies ls', passed: true }]);
    expect(ok).toBe(true);
    expect(home.read(marker)).not.toBe(home.root);
    expect(existsSync(dirname(home.read(marker)))).toBe(false);
  });

  it("fails a case that leans on a file in the author's home", async () => {
    const home = new TestHome();
    home.write('.blocklist', 'ls');
    saveCase(home, { verdict: 'deny' });
    const files = kit({}, { 'hooks/guard/run.sh': '[ -f "$HOME/.blocklist" ] && exit 2; exit 0' });
    expect(await verify(home, files, { run: true })).toMatchObject({
      ok: false,
      cases: [{ passed: false, failures: [expect.stringContaining('deny')] }],
    });
  });
});

it('is not "Ready to share" while a hook has had no case run', async () => {
  const home = new TestHome();
  const exports = { hooks: { guard: 'hooks/guard', other: 'hooks/other' } };
  const two = kit({ exports }, hookFiles('other'));
  const said = async (files) =>
    JSON.stringify(verificationLines(await verify(home, files, { run: true })));
  const withNone = await said(kit());
  expect(withNone).toContain('No cases ran');
  expect(withNone).not.toContain('Ready to share');

  saveCase(home, { verdict: 'deny' });
  expect(await said(two)).toContain('no cases for pkg/kit/hooks/other');
  expect(await said(kit())).toContain('Ready to share');
});
