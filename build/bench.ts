// Bundles each benchmark as the product is bundled, then runs it: `npm run bench -- [NAME…] [--flag…]`.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { build } from 'vite';
import { precompiledValidators } from './precompiled-validators.ts';

const words = process.argv.slice(2);
const flags = words.filter((word) => word.startsWith('-'));
const wanted = words.filter((word) => !word.startsWith('-'));
const known = readdirSync('test/bench').flatMap(
  (file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [],
);
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(1);
}

for (const name of wanted.length ? wanted : known) {
  await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [precompiledValidators()],
    build: { ssr: `test/bench/${name}.bench.ts`, outDir: `out/bench/${name}`, target: 'node20.19' },
  });
  console.log(`\n${name}`);
  const script = `out/bench/${name}/${name}.bench.js`;
  const run = spawnSync(process.execPath, ['--expose-gc', script, ...flags], { stdio: 'inherit' });
  if (run.status !== 0) process.exitCode = 1;
}
