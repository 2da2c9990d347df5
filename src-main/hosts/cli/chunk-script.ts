import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** Compiled code suits only the Node that made it; any other finds none, and compiles as usual. */
export function cacheFolder(outDir: string): string {
  return join(outDir, `compiled-${process.version}-${process.platform}-${process.arch}`);
}

/** A built CommonJS chunk, as a script that evaluates to its module function. */
export function chunkScript(filename: string, cachedData?: Buffer): Script {
  const source = readFileSync(filename, 'utf8');
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  return new Script(wrapped, { filename, cachedData });
}
