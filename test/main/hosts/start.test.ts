import { expect, test } from 'vitest';
import { COMMANDS } from '#main/hosts/cli/command-map.ts';
import { TestHome } from '../../support/home.ts';

async function checkWithCompileCache(enableCompileCache) {
  const home = new TestHome();
  const preload = `require('node:module').enableCompileCache = ${enableCompileCache};`;
  const env = { NODE_OPTIONS: `--require ${home.write('../preload.cjs', preload)}` };
  const { json, stderr } = await home.cli(['check', '--json'], { env });
  expect(json).toEqual({ findings: [], notes: [] });
  return stderr.trim();
}

test("the command line turns on Node's compile cache", async () => {
  expect(await checkWithCompileCache(`() => console.error('on')`)).toBe('on');
});

test('it also starts under a Node that has none', async () => {
  expect(await checkWithCompileCache('undefined')).toBe('');
});

test('the command map names exactly the commands that help lists', async () => {
  const { stdout } = await new TestHome().cli(['--help']);
  const listed = stdout
    .split('Commands:')[1]
    .split('Example:')[0]
    .match(/(?<=^ {2})[a-z-]+/gm);
  expect(listed.sort()).toEqual([...Object.keys(COMMANDS), 'help'].sort());
});
