import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Plugin } from 'vite';
import { cacheFolder, chunkScript } from '../src-main/hosts/cli/chunk-script.ts';

/** Saves V8's bytecode for each chunk, which `hosts/cli/launch.ts` loads in place of compiling. */
export function codeCache(): Plugin {
  return {
    name: 'code-cache',
    writeBundle({ dir = '' }, bundle) {
      const cache = cacheFolder(dir);
      mkdirSync(cache, { recursive: true });
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk' || chunk.name === 'cli') continue;
        // A command uses one of the large validators of files, so those stay to be compiled when called.
        const hasValidators = chunk.moduleIds.some((id) =>
          id.includes('virtual:validators/documents'),
        );
        setFlagsFromString(hasValidators ? '--lazy' : '--no-lazy');
        const script = chunkScript(join(dir, chunk.fileName));
        // V8 refuses a cache that was saved under other flags than the reader has.
        setFlagsFromString('--lazy');
        writeFileSync(join(cache, `${basename(chunk.fileName)}.bin`), script.createCachedData());
      }
    },
  };
}
