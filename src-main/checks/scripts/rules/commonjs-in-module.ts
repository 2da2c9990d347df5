import { failure, firstOfEach, type ScriptRule } from '../rule.ts';

const IN_A_MODULE: Record<string, string> = {
  require: 'import',
  __dirname: 'import.meta.dirname',
  __filename: 'import.meta.filename',
};

export const commonJsInModule: ScriptRule = {
  code: 'commonjs_in_module',
  examples: {
    wrong: [
      { 'a.mjs': 'const fs = require("fs");' },
      { 'a.js': 'console.error(__dirname);', 'package.json': '{ "type": "module" }' },
    ],
    right: [
      { 'a.js': 'const fs = require("fs");' },
      {
        'a.mjs':
          'import m from "module"; const require = m.createRequire(import.meta.url); require("fs");',
      },
    ],
  },
  *check(script, hook) {
    const uses = script.constructs.filter((use) => use.needs === 'commonjs');
    for (const { name, offset, isAlways, isOptional } of firstOfEach(uses, (use) => use.name)) {
      const { severity, effect } = failure(hook, script.isAlways && isAlways && !isOptional);
      yield {
        offset,
        severity,
        message: `${script.file} is an ES module, in which ${name} is not defined.${effect}`,
        fix: `Use ${IN_A_MODULE[name]}, or make it a .cjs file.`,
      };
    }
  },
};
