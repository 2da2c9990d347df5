import type { Plugin } from 'vite';

/**
 * Asks V8 to compile each of the window's chunks whole, off the main thread, while it loads. Otherwise
 * every function is compiled at its first call, in the middle of a click.
 */
export function eagerCompile(): Plugin {
  return {
    name: 'eager-compile',
    generateBundle: {
      // The hint counts only on the first line, and Vite puts code of its own there late.
      order: 'post',
      handler(_options, bundle) {
        for (const chunk of Object.values(bundle))
          if (chunk.type === 'chunk') chunk.code = `//# allFunctionsCalledOnLoad\n${chunk.code}`;
      },
    },
  };
}
