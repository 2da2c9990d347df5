import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cacheFolder } from '#main/hosts/cli/chunk-script.ts';
import { ROOT, TestHome } from '../../support/home.ts';

const OUT = join(ROOT, 'out/main');
/** Prints what V8 says of each cache that the command line offers it. */
const WATCH_CACHES = `
const vm = require('node:vm');
const answers = new Set();
vm.Script = class extends vm.Script {
  constructor(...given) { super(...given); answers.add(String(this.cachedDataRejected)); }
};
process.on('exit', () => console.error([...answers].join()));
`;

async function rejections(cli) {
  const home = new TestHome();
  const env = { NODE_OPTIONS: `--require ${home.write('../watch.cjs', WATCH_CACHES)}` };
  const { json, stderr } = await home.cli(['check', '--json'], { cli, env });
  expect(json).toEqual({ findings: [] });
  return stderr.trim();
}

test('the command line starts from the code that the build compiled', async () => {
  expect(await rejections(join(OUT, 'cli.cjs'))).toBe('false');
});

test('under another Node it finds none, and compiles its own', async () => {
  const copy = join(new TestHome().base, 'out/main');
  cpSync(OUT, copy, { recursive: true, filter: (path) => path !== cacheFolder(OUT) });
  expect(await rejections(join(copy, 'cli.cjs'))).toBe('undefined');
});
