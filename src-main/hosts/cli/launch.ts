#!/usr/bin/env node
// Loads the command line from code compiled at build time. Compiling it on every start takes as long
// as Node's own start-up, and Node 20 has no `module.enableCompileCache`.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { cacheFolder, chunkScript } from './chunk-script.ts';

const cache = cacheFolder(__dirname);
const hasCache = existsSync(cache);
const modules = new Map<string, { exports: unknown }>();

function load(file: string): unknown {
  const known = modules.get(file);
  if (known) return known.exports;
  const chunk = { exports: {} };
  modules.set(file, chunk);
  const folder = dirname(file);
  const requireFromChunk = (id: string) =>
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    id.startsWith('.') ? load(join(folder, id)) : require(id);
  const compiled = hasCache ? readFileSync(join(cache, `${basename(file)}.bin`)) : undefined;
  chunkScript(file, compiled).runInThisContext()(
    chunk.exports,
    requireFromChunk,
    chunk,
    file,
    folder,
  );
  return chunk.exports;
}

load(join(__dirname, 'commands.cjs'));
