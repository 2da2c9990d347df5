import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TestHome } from '../support/home.ts';
import { agentKit, hookFiles, kit, writeSource } from '../support/packages.ts';

const FIRE = ['fire', 'PreToolUse', '--tool', 'builtin/bash', '--args', '{"command":"rm -r x"}'];

it(
  'takes a hook from its author to a denial in a recipient’s home',
  { timeout: 120_000 },
  async () => {
    const author = new TestHome();
    author.config({ coder: ['local/guard'] });
    const when = { source: 'arguments', any: 'command', regex: '^rm ' };
    const reply = join(author.rawDir, 'hooks/guard/reply.json');
    author.hook('guard', {
      events: [{ name: 'PreToolUse', match: 'builtin/bash', when }],
      sh: `cat "${reply}"`,
      files: { 'reply.json': '{"decision":"deny","reason":"Ask first"}', '.env': 'TOKEN=1' },
    });
    const naming = ['--name', '@team/kit', '--version', '1.0.0', '--out', 'kit'];
    const exported = await author.cli(['package', 'export', '--hook', 'local/guard', ...naming]);
    expect(exported.status).toBe(0);
    expect(exported.stdout).toMatch(/hooks\/guard\/.env +may hold secrets/);
    expect(exported.stdout).toContain(`${join(author.project, 'kit/hooks/guard/run.sh')}:2`);

    const archive = join(new TestHome().root, 'kit.rawpkg');
    const packAndVerify = async () => {
      await author.cli(['package', 'pack', 'kit', '--out', archive]);
      return author.cli(['package', 'verify', archive]);
    };
    expect(await packAndVerify()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('run.sh:2'),
    });
    author.write(
      'my project/kit/hooks/guard/run.sh',
      '#!/bin/sh\ncat "$(dirname "$0")/reply.json"\n',
    );
    expect((await packAndVerify()).status).toBe(0);
    rmSync(author.root, { recursive: true });

    const recipient = new TestHome();
    recipient.config();
    const installed = await recipient.cli(['package', 'install', archive, '--as', 'team']);
    expect(installed.stdout).toContain(
      'PreToolUse on builtin/bash when arguments.command matches ^rm',
    );
    expect((await recipient.cli(FIRE)).status).toBe(0);

    const id = 'pkg/team/hooks/guard';
    await recipient.cli(['attach', id, '--agent', 'coder']);
    expect(await recipient.cli([...FIRE, '--agent', 'coder', '--json'])).toMatchObject({
      status: 2,
      json: {
        verdict: 'deny',
        reason: 'Ask first',
        steps: [{ receipt: { id, outcome: 'denied' } }],
      },
    });
    expect((await recipient.cli(['list', '--json'])).json.hooks).toMatchObject([
      { id, valid: true, usedBy: ['coder'] },
    ]);
    expect((await recipient.cli(['receipts', 'list', '--json'])).json.receipts).toMatchObject([
      { id },
    ]);
    expect(await recipient.cli(['package', 'remove', 'team', '--json'])).toMatchObject({
      status: 1,
      json: { error: { code: 'package_in_use' } },
    });
    await recipient.cli(['detach', id, '--agent', 'coder']);
    expect((await recipient.cli(['package', 'remove', 'team'])).status).toBe(0);
    expect((await recipient.cli(['package', 'list', '--json'])).json).toEqual({ packages: [] });
  },
);

it('prints the diff of an update, and changes nothing on a dry run', async () => {
  const home = new TestHome();
  await home.cli(['package', 'install', writeSource(home, 'one', kit())]);
  const next = kit({ version: '1.1.0' }, hookFiles('guard', { reason: 'Newer' }));
  const update = ['package', 'update', 'kit', '--from', writeSource(home, 'two', next)];
  const { stdout } = await home.cli([...update, '--dry-run']);
  expect(stdout).toMatch(/hooks\/guard\/run.sh\n@ line 2\n- .*Not in this kit.*\n\+ .*Newer/);
  expect((await home.cli(['package', 'list'])).stdout).toMatch(/kit +@demo\/kit +1.0.0/);
  expect((await home.cli([...update, '--json'])).json).toMatchObject({
    version: '1.1.0',
    changed: true,
  });
});

it('binds an exported agent, whose list is then edited through its override', async () => {
  const home = new TestHome();
  home.config();
  home.hook('mine');
  await home.cli(['package', 'link', writeSource(home, 'kit', agentKit())]);
  await home.cli(['package', 'bind', 'pkg/kit/agents/coder', '--as', 'shared', '--model', 'local']);
  await home.cli(['attach', 'local/mine', '--agent', 'shared']);
  expect(JSON.parse(home.read(home.configPath)).agents.shared).toEqual({
    from: 'pkg/kit/agents/coder',
    model: 'local',
    overrides: { hooks: { use: ['pkg/kit/hooks/guard', 'local/mine'] } },
  });
});

it('validates, and keeps a package’s text from driving the terminal', async () => {
  const home = new TestHome();
  const good = writeSource(home, 'good', kit({ description: '\x1b[2Jhello' }));
  expect(await home.cli(['package', 'validate', good])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('\\u001b[2Jhello'),
  });
  const bad = writeSource(home, 'bad', kit({ version: 'one' }));
  expect(await home.cli(['package', 'validate', bad, '--json'])).toMatchObject({
    status: 1,
    json: { error: { code: 'package_invalid' } },
  });
});

it('rolls a package out, with its cases and its next version', { timeout: 120_000 }, async () => {
  const home = new TestHome();
  home.config({ coder: [], 'my helper': [] });
  for (const name of ['guard', 'audit']) home.hook(name, { sh: 'exit 2' });
  const cases = [{ name: 'denies', event: 'PreToolUse', expect: { verdict: 'deny' } }];
  home.write(join(home.rawDir, 'hook-cases/guard.json'), { version: 1, cases });
  const run = (line, ...more) => home.cli([...line.split(' '), ...more]);

  expect((await run('package export --hook local/guard --out v1')).stderr).toContain('--name');
  await run('package export --hook local/guard --name @team/kit --version 1.0.0 --out v1');
  await run('package install v1');
  expect((await run('test pkg/kit/hooks/guard --json')).json).toMatchObject({
    passed: 1,
    failed: 0,
  });
  expect((await run('package attach kit --all --json')).json.agents).toMatchObject([
    { name: 'coder', hooks: ['pkg/kit/hooks/guard'] },
    { name: 'my helper', hooks: ['pkg/kit/hooks/guard'] },
  ]);

  const again = await run('package export --hook local/guard local/audit --version 1.1.0 --out v2');
  expect(again.stdout).toContain('@team/kit 1.1.0');
  const { stdout } = await run('package update kit --from v2');
  expect(stdout).toContain('coder will not get pkg/kit/hooks/audit.');
  expect(stdout).toContain("package attach kit --agent 'my helper' --hook pkg/kit/hooks/audit");
});

it('keeps a package’s description from one export to the next', async () => {
  const home = new TestHome();
  home.config();
  home.hook('guard');
  const exportAs = (version, ...more) => {
    const naming = ['--name', '@team/kit', '--version', version, '--out', version];
    return home.cli(['package', 'export', '--hook', 'local/guard', ...naming, ...more]);
  };
  await exportAs('1.0.0', '--description', 'Our guards');
  await exportAs('1.1.0');
  const { json } = await home.cli(['package', 'validate', '1.1.0', '--json']);
  expect(json.description).toBe('Our guards');

  home.write(join(home.stateDir, 'exports.json'), '{');
  expect(await exportAs('1.2.0')).toMatchObject({ status: 0 });
});
