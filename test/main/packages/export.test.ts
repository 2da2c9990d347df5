import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findAuthorPaths } from '#main/packages/author-paths.ts';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import { agentKit, hookFiles, writeSource } from '../../support/packages.ts';

const onWindows = process.platform === 'win32';

function setUp(agents) {
  const home = new TestHome();
  home.config(agents);
  const out = join(home.root, 'out/kit');
  const run = (input, options) =>
    openApp(home, options).call('packages.export', {
      name: '@me/kit',
      version: '1.0.0',
      out,
      ...(input?.agent ? {} : { hooks: ['local/guard'] }),
      ...input,
    });
  const read = (path) => home.read(join(out, path));
  return { home, out, run, read, json: (path) => JSON.parse(read(path)) };
}

describe('exporting hooks', () => {
  it('copies them and derives what they require', async () => {
    const { home, out, run, json } = setUp();
    home.hook('guard', { command: 'node', args: ['./run.sh'] });
    const folder = home.hook('finish', { events: [{ name: 'Stop' }], command: './x.py', args: [] });
    home.write(
      join(folder, 'x.py'),
      '#!/usr/bin/env -S python3 -u\nprint(\'{"decision":"deny"}\')',
      0o755,
    );
    await run({ hooks: ['local/guard', 'local/finish'] });
    expect(json('raw-package.json')).toEqual({
      schema_version: 1,
      name: '@me/kit',
      version: '1.0.0',
      description: 'The hooks guard and finish',
      files: ['hooks/guard', 'hooks/finish'],
      exports: { hooks: { guard: 'hooks/guard', finish: 'hooks/finish' } },
      requires: ['raw.hook/2', 'raw.stop-continue/1'],
      metadata: {
        external_executables: onWindows ? ['node', 'python3'] : ['node', 'python3', 'sh'],
      },
    });
    if (!onWindows) expect(statSync(join(out, 'hooks/finish/x.py')).mode & 0o777).toBe(0o755);
  });

  it('leaves out junk and secrets, says so, and can be overruled', async () => {
    const { home, out, run } = setUp();
    const names = [
      '.env',
      '.env.example',
      'lib/.ENV.local',
      '.git/HEAD',
      '__pycache__/a.pyc',
      'x.md',
    ];
    const folder = home.hook('guard', {
      files: Object.fromEntries(names.map((name) => [name, 'x'])),
    });
    if (!onWindows) symlinkSync('/nowhere', join(folder, '.git/link'));
    const { leftOut } = await run({ include: ['.env.example'], exclude: ['*.md'] });
    expect(leftOut).toEqual([
      { path: 'hooks/guard/.env', why: 'may hold secrets' },
      { path: 'hooks/guard/.git', why: 'version control' },
      { path: 'hooks/guard/__pycache__', why: 'a cache' },
      { path: 'hooks/guard/lib/.ENV.local', why: 'may hold secrets' },
      { path: 'hooks/guard/x.md', why: 'excluded by you' },
    ]);
    expect(readdirSync(join(out, 'hooks/guard'))).toEqual(['.env.example', 'hook.json', 'run.sh']);
  });

  it.each([
    ['. "$(dirname "$0")/.env"', [{ code: 'left_out_in_use', line: 2 }]],
    ['node -e "process.env.TOKEN"', []],
  ])('says whether %s misses a file that was left out', async (sh, findings) => {
    const { home, run } = setUp();
    home.hook('guard', { sh, files: { '.env': 'TOKEN=1' } });
    expect((await run()).findings).toMatchObject(findings);
  });

  it('writes the two keys that Raw needs in a package, in the copy only', async () => {
    const { home, run, json } = setUp();
    const events = [
      { name: 'PreToolUse', match: 'builtin/bash', when: { any: 'command', regex: 'rm' } },
    ];
    const folder = home.hook('guard', { protocol_version: undefined, events });
    await run();
    expect(json('hooks/guard/hook.json')).toMatchObject({
      protocol_version: 2,
      events: [{ when: { source: 'arguments' } }],
    });
    expect(home.read(join(folder, 'hook.json'))).not.toContain('protocol_version');
  });

  it('keeps two hooks of one name apart', async () => {
    const { home, run, json } = setUp();
    home.hook('guard');
    const configPath = home.write('repo/raw.json', {});
    writeSource(home, 'repo', hookFiles('guard'));
    await run({ hooks: ['local/guard', 'agent/guard'] }, { configPath });
    expect(json('raw-package.json').exports.hooks).toEqual({
      guard: 'hooks/guard',
      'guard-2': 'hooks/guard-2/guard',
    });
  });

  it.each([
    [{ name: 'kit' }, /@owner\/name/],
    [{ version: '1' }, /SemVer/],
    [{ hooks: ['local/gone'] }, /local\/gone/],
    [{ hooks: [] }, /Choose/],
    [{ exclude: ['run.sh'] }, /run.sh/],
    [{ agent: 'nobody' }, /nobody/],
  ])('writes nothing given %j', async (input, cause) => {
    const { home, run } = setUp();
    home.hook('guard');
    await expect(run(input)).rejects.toThrow(cause);
    expect(existsSync(join(home.root, 'out'))).toBe(false);
  });

  it('fills an empty folder, and never one that holds something', async () => {
    const { home, out, run, read } = setUp();
    home.hook('guard');
    mkdirSync(out, { recursive: true });
    await run();
    home.write(join(out, 'hooks/guard/run.sh'), 'my edits');
    await expect(run()).rejects.toThrow(/is not empty/);
    expect(read('hooks/guard/run.sh')).toBe('my edits');
  });

  it("refuses a file with one of the config's keys in it, without repeating the key", async () => {
    const { home, out, run } = setUp();
    const key = 'sk-made-up-0123456789';
    home.write(home.configPath, { models: { big: { api_key: key } } });
    home.hook('guard', { sh: `KEY=${key} "${home.root}/notify"` });
    const input = { hooks: ['local/guard'], name: '@me/kit', version: '1.0.0' };
    const plan = await openApp(home).call('packages.planExport', input);
    expect(plan.findings).toMatchObject([{ code: 'secret_in_package', line: 2 }]);
    expect(JSON.stringify(plan)).not.toContain(key);
    await expect(run()).rejects.toThrow(/run.sh.*models.big.api_key/);
    expect(existsSync(out)).toBe(false);
  });
});

describe("the author's paths", () => {
  it('are pointed to, and fixed in the copy only, with its line endings kept', async () => {
    const { home, run, read } = setUp();
    const was = `const log = ${JSON.stringify(join(home.root, 'log'))};`;
    const folder = home.hook('guard', { files: { 'a.mjs': `// a\r\n${was}\r\n// b\r\n` } });
    const file = 'hooks/guard/a.mjs';
    const edits = [{ file, line: 2, was, text: "const log = 'log';" }];
    await expect(run({ edits: [{ ...edits[0], line: 1 }] })).rejects.toThrow(/has changed/);
    const { authorPaths } = await run({ edits });
    expect(authorPaths).toMatchObject([{ file, line: 2, text: was, fixed: true }]);
    expect(read(file)).toBe("// a\r\nconst log = 'log';\r\n// b\r\n");
    expect(home.read(join(folder, 'a.mjs'))).toContain(was);
  });

  it.skipIf(onWindows)('are replaced on request where that is safe', async () => {
    const { home, run, read, json } = setUp();
    const own = join(home.rawDir, 'hooks/guard');
    const lines = [`cat "${own}/words" "${home.root}/words"`, `awk '{ print "${home.root}/x" }'`];
    home.hook('guard', { sh: lines.join('\n'), args: [`${own}/run.sh`] });
    const { authorPaths } = await run({ fixPaths: true });
    expect(json('hooks/guard/hook.json').args).toEqual(['./run.sh']);
    expect(read('hooks/guard/run.sh')).toContain('cat "$(dirname "$0")/words" "$HOME/words"');
    expect(authorPaths.filter(({ fixed }) => !fixed)).toMatchObject([{ text: lines[1] }]);
  });

  it('include the checkout that the config is in', async () => {
    const { home, run } = setUp();
    const checkout = join(home.base, 'checkout');
    home.write(join(checkout, '.git/HEAD'), '');
    const configPath = home.write(join(checkout, 'raw/config.json'), {});
    writeSource(home, '../checkout/raw', {
      ...hookFiles('guard'),
      'hooks/guard/run.sh': `${checkout}/bin/lint`,
    });
    const { authorPaths } = await run({ hooks: ['agent/guard'] }, { configPath });
    expect(authorPaths).toMatchObject([{ path: checkout, line: 1, fixed: false }]);
  });

  it.each([
    ["/srv/Zoë O'Neil/x", true],
    ["/srv/Zoë\\ O\\'Neil", true],
    ['"/srv/Zo\\u00eb O\'Neil"', true],
    ["file:///srv/Zo%C3%AB%20O'Neil/x", true],
    ['${LOG:-/home/ada/log}', true],
    ['cc -I/Users/ada/include', true],
    ['"C:\\\\Users\\\\ada\\\\x"', true],
    ['\0binary /home/ada', true],
    ["/srv/Zoë O'Neill", false],
    ['https://example.com/home/about', false],
    ['$PREFIX/home/ada', false],
    ['^/home/[^/]+/.ssh', false],
    ['such as /home/user/project', false],
  ])('in %j: %s', (text, found) => {
    const files = new Map([['x', { bytes: Buffer.from(text), executable: false }]]);
    expect(findAuthorPaths(files, ["/srv/Zoë O'Neil"])).toHaveLength(Number(found));
  });
});

describe('exporting an agent', () => {
  function authorWithTool(more = {}) {
    const context = setUp({
      'My Coder': {
        system_prompt_file: 'prompt.md',
        tools: {
          use: ['builtin/bash', 'local/lint'],
          rules: [
            { match: 'local/lint', effect: 'ask' },
            { match: 'local/*', effect: 'allow' },
          ],
        },
        skills: { use: ['local/tips'] },
        hooks: { use: ['local/second', 'agent/first'] },
        max_steps: 9,
        ...more,
      },
    });
    const { home } = context;
    const when = { source: 'arguments', any: 'target', regex: '^prod' };
    home.hook('first', {
      events: [{ name: 'PreToolUse', match: 'local/lint', when }],
      sh: 'exit 2',
    });
    home.hook('second');
    const input_schema = { type: 'object', properties: { target: { type: 'string' } } };
    home.write(join(home.rawDir, 'tools/lint/tool.json'), { name: 'lint', input_schema });
    home.write(join(home.rawDir, 'skills/tips/SKILL.md'), 'Tips');
    home.write(join(home.rawDir, 'prompt.md'), 'Be brief.');
    return context;
  }

  it('rewrites its selections in order and copies what it owns', async () => {
    const { run, json, read } = authorWithTool();
    const { findings } = await run({ agent: 'My Coder' });
    expect(json('agents/my-coder.json')).toEqual({
      system_prompt_file: 'prompts/my-coder.md',
      tools: {
        use: ['builtin/bash', '#tools/lint'],
        rules: [
          { match: '@me/kit#tools/lint', effect: 'ask' },
          { match: 'local/*', effect: 'allow' },
        ],
      },
      skills: { use: ['#skills/tips'] },
      hooks: { use: ['#hooks/second', '#hooks/first'] },
      max_steps: 9,
    });
    expect(json('hooks/first/hook.json').events[0].match).toBe('@me/kit#tools/lint');
    expect([read('prompts/my-coder.md'), read('skills/tips/SKILL.md')]).toEqual([
      'Be brief.',
      'Tips',
    ]);
    expect(json('raw-package.json').requires).toEqual([
      'raw.hook/2',
      'raw.agent/1',
      'raw.tool-api/2',
      'raw.skill/1',
    ]);
    expect(findings).toMatchObject([
      { code: 'match_changed', message: expect.stringContaining('local/*') },
    ]);
  });

  it("gives a recipient hooks whose conditions are checked against the package's tool", async () => {
    const { run, out } = authorWithTool();
    await run({ agent: 'My Coder' });
    const recipient = new TestHome();
    recipient.config();
    const { call } = openApp(recipient);
    await call('packages.link', { path: out });
    await call('packages.bindAgent', {
      from: 'pkg/kit/agents/my-coder',
      name: 'x',
      model: 'local',
    });
    const spec = { event: 'PreToolUse', tool: '@me/kit#tools/lint', arguments: { target: 'prod' } };
    expect((await call('run.fire', { target: { agent: 'x' }, spec })).verdict).toBe('deny');

    const input_schema = { type: 'object', properties: { path: { type: 'string' } } };
    recipient.write(join(out, 'tools/lint/tool.json'), { name: 'lint', input_schema });
    const { findings } = await call('hooks.check', { agent: 'x' });
    expect(findings).toContainEqual(
      expect.objectContaining({ severity: 'error', hook: 'pkg/kit/hooks/first' }),
    );
  });

  it.each([{ vars: ['token'] }, { tools: { use: ['mcp/docs/search'] } }])(
    'with %j gives its hooks and points to Raw',
    async (more) => {
      const { run, json } = authorWithTool(more);
      const { findings } = await run({ agent: 'My Coder' });
      expect(Object.keys(json('raw-package.json').exports)).toEqual(['hooks']);
      expect(JSON.stringify(findings)).toContain('raw package export');
    },
  );

  it('that is bound gives the hooks that it runs', async () => {
    const { home, run, json } = setUp({ shared: { from: 'pkg/kit/agents/coder' } });
    await openApp(home).call('packages.link', { path: writeSource(home, 'kit', agentKit()) });
    await run({ agent: 'shared' });
    expect(json('raw-package.json').exports).toEqual({ hooks: { guard: 'hooks/guard' } });
  });
});

it('names a paused hook that an exported agent goes without', async () => {
  const expected = ['local/guard', 'local/audit'];
  const { home, run } = setUp({ coder: expected });
  for (const name of ['guard', 'audit']) home.hook(name);
  const entries = expected.map((id) => ({ id, paused: id === 'local/guard' }));
  const list = { configPath: home.configPath, agent: 'coder', entries, expected, inherits: false };
  await openApp(home).call('agents.save', list);
  expect((await run({ agent: 'coder' })).findings).toMatchObject([
    { code: 'hook_paused', message: expect.stringContaining('local/guard') },
  ]);
});
