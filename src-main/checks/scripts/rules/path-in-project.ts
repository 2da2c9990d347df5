import { posix } from 'node:path';
import type { Script } from '../follow.ts';
import { replacing, type ScriptRule } from '../rule.ts';

/** Files that a project is as likely to have as a hook is. */
const IN_MANY_PROJECTS =
  /^(\.|(readme|license|changelog|makefile|package(-lock)?|tsconfig|pyproject|requirements)\b)/i;

/** How a script names a file of its hook. */
function spelling({ language, isModule, file, entry }: Script, path: string): string {
  const relative = posix.relative(posix.dirname(language === 'shell' ? entry : file), path);
  if (language === 'shell') return `"$(dirname "$0")/${relative}"`;
  if (language === 'python') return `Path(__file__).parent / "${relative}"`;
  return isModule ? `new URL('./${relative}', import.meta.url)` : `__dirname + '/${relative}'`;
}

export const pathInProject: ScriptRule = {
  code: 'path_in_project',
  examples: {
    wrong: [
      { 'a.sh': 'grep -qf patterns.txt && exit 2', 'patterns.txt': '' },
      { 'a.sh': '. ./b.sh', 'b.sh': '' },
      { 'a.mjs': 'import fs from "fs"; fs.readFileSync("./rules.json");', 'rules.json': '' },
      { 'a.py': 'with open("rules.json") as f:\n  pass', 'rules.json': '' },
    ],
    right: [
      { 'a.sh': 'cd "$(dirname "$0")"\ngrep -qf patterns.txt', 'patterns.txt': '' },
      { 'a.sh': 'echo see patterns.txt >&2\ngrep -q patterns.txt', 'patterns.txt': '' },
      { 'a.py': 'open("README.md")', 'README.md': '' },
    ],
  },
  *check(script, { files, scripts }) {
    // The script that loaded this one may have changed the working folder.
    if (scripts.some((other) => other !== script && /\b(cd|chdir)\b/.test(other.text))) return;
    for (const { base, path, access, offset, literal } of script.files) {
      if (base !== 'project' || access === 'write' || !files.entries.has(path)) continue;
      if (IN_MANY_PROJECTS.test(path)) continue;
      const better = spelling(script, path);
      // Python's form needs an import as well.
      const isSafe = literal && script.language !== 'python' && /^[\w ./-]+$/.test(path);
      yield {
        offset,
        message: `${path} is looked for in the project, which is the working folder, and not in the hook's folder.`,
        fix: `Write ${better}.`,
        action: isSafe ? replacing(script, offset, literal, better) : undefined,
      };
    }
  },
};
