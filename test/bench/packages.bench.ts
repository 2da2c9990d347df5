// What a bad archive can cost, beside what a small valid one does, and the largest valid one.
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { cleanUp, TestHome } from '../support/home.ts';
import {
  archiveOf,
  declaring,
  dependentKit,
  kit,
  writeSource,
  zipOf,
} from '../support/packages.ts';
import { race, report } from './measure.ts';

const MIB = 2 ** 20;
const home = new TestHome();
const probe = home.write(
  'peak.cjs',
  "process.on('exit', () => process.stderr.write(`peak ${process.resourceUsage().maxRSS}`));",
);
const env = { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` };
const peaks = {};

const install = (name, path, expected) => async () => {
  const { status, stderr } = await home.cli(['package', 'install', path], { env });
  if (status !== expected) throw new Error(`${name}: ${stderr}`);
  peaks[name] = Number(/peak (\d+)/.exec(stderr)[1]) / 1024;
  for (const made of ['data', 'config'])
    rmSync(join(home.root, made), { recursive: true, force: true });
};

const filled = (count, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`hooks/data/${n}`, content()]));

async function nestedZeros() {
  const inner = await archiveOf(
    kit(
      {},
      filled(7, () => Buffer.alloc(16 * MIB)),
    ),
  );
  const { base } = dependentKit(inner)['raw-package.json'].dependencies;
  const dependencies = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`d${n}`, base]));
  return archiveOf(dependentKit(inner, {}, { dependencies }));
}

const bad = {
  'declares 4 GiB': () => declaring(zipOf([['big', 'x']]), 'expanded', 2 ** 32 - 2),
  'declares 10 bytes, holds 256 MiB': () =>
    declaring(zipOf([['big', Buffer.alloc(256 * MIB)]]), 'expanded', 10),
  'dependencies expand to 109 GiB': nestedZeros,
};
const largest = writeSource(
  home,
  'largest',
  kit(
    {},
    filled(8, () => randomBytes(16 * MIB - 65_536)),
  ),
);
await home.cli(['package', 'pack', largest, '--out', `${largest}.rawpkg`]);

const contenders = {
  small: install('small', home.write('small.rawpkg', await archiveOf(kit())), 0),
  largest: install('largest', `${largest}.rawpkg`, 0),
};
for (const [name, make] of Object.entries(bad))
  contenders[name] = install(name, home.write(`${name}.rawpkg`, await make()), 1);
const times = await race(3, contenders);

const figures = (name) => `${Math.round(times[name])} ms, ${Math.round(peaks[name])} MiB`;
console.log(`  Installing a small package: ${figures('small')}; 127 MiB: ${figures('largest')}`);
for (const name of Object.keys(bad)) {
  const detail = `${figures(name)}; against the largest valid package`;
  report(`Time to refuse: ${name}`, times[name] / times.largest, { atMost: 2, detail });
  report(`Memory to refuse: ${name}`, peaks[name] / peaks.largest, { atMost: 2 });
}
await cleanUp();
