import { failure, type ScriptRule } from '../rule.ts';

export const syntax: ScriptRule = {
  code: 'script_syntax',
  examples: {
    wrong: [
      { 'a.mjs': 'const x = {;' },
      { 'a.cjs': 'import fs from "fs";' },
      { 'a.mjs': 'import "./b.mjs";', 'b.mjs': 'let a; let a;' },
      { 'a.py': 'def f(:\n  pass' },
      { 'a.py': 'if x\n  y()' },
      { 'a.py': 'x = 1\n  y = 2' },
      { 'a.py': 'x = "open\ny = 2' },
      { 'a.py': 'if x = 1:\n  pass' },
      { 'a.py': 'import b', 'b.py': 'if x:\ny()' },
      { 'a.sh': 'if then' },
      { 'a.sh': 'if ((((' },
      { 'a.sh': '. "$(dirname "$0")/b.sh"', 'b.sh': 'echo "open' },
    ],
    right: [
      { 'a.js': 'import fs from "fs"; await 1;' },
      { 'a.js': 'if (!process.env.X) return;' },
      { 'a.mjs': '@sealed class A {}' },
      { 'a.mjs': 'import defer * as fs from "fs";' },
      { 'a.py': 'def f():\n  yield\nx = 1.\ny = t"{x}"' },
      { 'a.py': '\uFEFFif a and \\\r\n  b:\r\n\tprint(f"{d["("]}")\r\n' },
      { 'a.sh': 'exit 0\nan archive (' },
    ],
  },
  *check({ file, syntaxFault, isAlways }, hook) {
    if (!syntaxFault) return;
    const { offset, cause, isCertain } = syntaxFault;
    const { severity, effect } = failure(hook, isCertain && isAlways);
    yield {
      offset,
      severity,
      message: `${file} ${isCertain ? 'has' : 'seems to have'} a syntax error. ${cause}.${effect}`,
      fix: isCertain
        ? 'Correct it.'
        : 'Correct it. If it is newer syntax, add the comment "hookbench-ignore script_syntax".',
    };
  },
};
