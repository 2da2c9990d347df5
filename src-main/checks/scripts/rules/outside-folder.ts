import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Script } from '../follow.ts';
import { usualInterpreter } from '../languages.ts';
import { importedPath, isOutside } from '../modules.ts';
import { failure, firstOfEach, replacing, type HookContext, type ScriptRule } from '../rule.ts';

/** Only scripts are copied: any other file may hold secrets, which would travel with the hook. */
function copying(script: Script, path: string, offset: number, { folder, files }: HookContext) {
  const name = posix.basename(path);
  if (!folder || !usualInterpreter(name) || files.entries.has(name)) return undefined;
  if (script.file.includes('/') || !existsSync(join(folder, path))) return undefined;
  const action = replacing(script, offset, path, script.language === 'shell' ? name : `./${name}`);
  return action && { ...action, copyIn: path };
}

export const outsideFolder: ScriptRule = {
  code: 'script_outside_folder',
  examples: {
    wrong: [
      { 'a.sh': '. "$(dirname "$0")/../lib/common.sh"' },
      { 'a.sh': 'here=$(cd "$(dirname "$0")" && pwd)\ncat "$here/../rules.txt"' },
      { 'a.mjs': 'import "../lib/common.mjs";' },
      { 'a.py': 'import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), ".."))' },
      { 'a.py': 'from pathlib import Path\n(Path(__file__).parents[1] / "x").read_text()' },
    ],
    right: [
      { 'a.mjs': 'import "./lib/b.mjs";', 'lib/b.mjs': 'import "../c.mjs";', 'c.mjs': '' },
      { 'a.sh': 'cat ../beside-the-project.txt' },
    ],
  },
  *check(script, hook) {
    const imported = script.imports.flatMap((each) => {
      const path = importedPath(script, each.specifier);
      const isFatal = script.isAlways && each.isAlways && !each.isOptional;
      return path === undefined ? [] : { path, offset: each.offset, isFatal };
    });
    const opened = script.files
      .filter(({ base, access }) => base === 'hook' && access !== 'write')
      .map(({ path, offset }) => ({ path, offset, isFatal: false }));
    const outside = [...imported, ...opened].filter(({ path }) => isOutside(path));
    for (const { path, offset, isFatal } of firstOfEach(outside, (each) => each.path)) {
      const { severity, effect } = failure(hook, isFatal);
      const what = posix.extname(path) ? posix.basename(path) : 'what it needs';
      yield {
        offset,
        severity,
        message: `${path} is outside the hook's folder. It is found from a terminal, but Raw runs a snapshot that holds only the folder.${effect}`,
        fix: `Copy ${what} into the hook's folder, and name the copy.`,
        action: copying(script, path, offset, hook),
      };
    }
  },
};
