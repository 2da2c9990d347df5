import { describe, expect, test } from 'vitest';
import { importedPaths } from '#main/packages/format/imported-paths.ts';
import { loadFolder } from '#main/packages/format/load.ts';
import { TestHome } from '../../support/home.ts';
import { agentKit, hookFiles, kit, writeSource } from '../../support/packages.ts';
import { probe } from '../../support/rig.ts';

const load = (files) => loadFolder(writeSource(new TestHome(), 'kit', files));
const expectRefused = (files, cause) =>
  expect(load(files)).rejects.toMatchObject({
    code: 'package_invalid',
    message: expect.stringMatching(cause),
  });

test.each([
  [`import './a.js'; import b, { c } from "../b.js"`, ['./a.js', '../b.js']],
  [`export * from './a.js'`, ['./a.js']],
  [`await import( './a.js' ); require("./b.cjs")`, ['./a.js', './b.cjs']],
  [`new URL('./a.txt', import.meta.url); new URL('./b', base)`, ['./a.txt']],
  [`// import a from './a.js'`, ['./a.js']],
  [`import {\n  a,\n} from './a.js'`, []],
  [`import fs from 'node:fs'; read('./a'); import('./b' + c); const d = '.e'`, []],
])('Raw finds in %j the imports %j', (source, paths) => {
  expect([...importedPaths(source)]).toEqual(paths);
});

describe("a tool's import", () => {
  const toolKit = (declared, path) =>
    kit(
      { files: ['tools', ...declared], exports: { tools: { lint: 'tools/lint' } } },
      { 'tools/lint/index.mjs': `import '${path}';`, 'lib/util.mjs': '' },
    );

  test('must be declared', async () => {
    const path = '../../lib/util.mjs';
    await expectRefused(toolKit([], path), /index.mjs imports "..\/..\/lib\/util.mjs".*declare/);
    expect((await load(toolKit(['lib'], path))).files.has('lib/util.mjs')).toBe(true);
  });

  test('may not leave the package', () =>
    expectRefused(toolKit(['lib'], '../../../util.mjs'), /inside the package/));
});

describe('an exported agent', () => {
  test.each([
    [{ system_prompt_file: 'prompts/coder.md' }, /system_prompt_file.*not in the package/],
    [{ system_prompt_file: '/home/me/coder.md' }, /is absolute/],
    [{ tools: { use: ['mcp/git/push'] } }, /no such server/],
    [{ vars: ['token'] }, /variable "token"/],
    [{ vars: ['#vars/token'] }, /variable "#vars\/token"/],
  ])('is refused with %j', (agent, cause) =>
    expectRefused(agentKit({}, agent, { 'prompts/coder.md': 'Be brief.' }), cause),
  );

  test('may name a prompt that is packed', async () => {
    const files = agentKit({}, { system_prompt_file: 'agents/a.md' }, { 'agents/a.md': 'Hi' });
    expect((await load(files)).agents).toHaveLength(1);
  });
});

test.each([
  [{ kind: 'file', path: 'token.txt' }, /source.path/],
  [{ kind: 'provider', name: 'vault' }, /provider "vault"/],
])('a variable from %j is refused', (source, cause) => {
  const manifest = { files: ['token.json'], exports: { vars: { token: 'token.json' } } };
  return expectRefused(kit(manifest, { 'token.json': { source } }), cause);
});

describe("a hook's own file", () => {
  test.each([
    { args: ['./run.sh/'] },
    { args: ['./../probe/run.sh'] },
    { command: './run.sh/', args: [] },
    { command: './../probe/run.sh', args: [] },
  ])('is found as %j', async (manifest) => {
    const { findings, fire } = probe({ ...manifest, sh: `echo '{"message":"ran"}'` });
    expect(await findings()).toEqual([]);
    expect((await fire()).steps[0].receipt.message).toBe('ran');
  });

  test('is not found through the folder of another hook', async () => {
    const findings = await probe({ args: ['./../other/run.sh'] }).findings();
    expect(findings).toMatchObject([{ code: 'path_outside_folder' }]);
  });

  test('may take the way back in a package too, but no closing slash', async () => {
    const withPath = (path) => kit({}, hookFiles('guard', { args: [path] }));
    expect((await load(withPath('./../guard/run.sh'))).hooks).toHaveLength(1);
    await expectRefused(withPath('./run.sh/'), /ends in a slash/);
  });
});
