import { posix } from 'node:path';
import type { Language } from './facts.ts';

/** The program that a script's `#!` line runs it with. */
export function shebangProgram(text: string): string | undefined {
  const [program, ...words] = /^#!([^\r\n]*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  return (
    (program?.endsWith('/env') ? words.find((word) => !/^-|=/.test(word)) : program) || undefined
  );
}

const INTERPRETERS: Record<string, string> = {
  '.js': 'node',
  '.mjs': 'node',
  '.cjs': 'node',
  '.py': 'python3',
  '.sh': 'bash',
  '.rb': 'ruby',
  '.pl': 'perl',
};

/** The program that usually runs a file of this name. */
export function usualInterpreter(file: string): string | undefined {
  return INTERPRETERS[posix.extname(file)];
}

/** Bun, Deno, zsh and Python 2 are left out: each accepts what these parsers refuse. */
export function languageOfProgram(program: string): Language | undefined {
  const name = posix.basename(program, '.exe');
  if (/^node(js)?$/.test(name)) return 'javascript';
  if (/^(python(3[\d.]*)?|py|uv)$/.test(name)) return 'python';
  return /^(ba|da)?sh$/.test(name) ? 'shell' : undefined;
}
