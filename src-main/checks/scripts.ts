import { extname, posix } from 'node:path';
import type { HookFiles } from '#main/raw/hooks/hook-files.ts';
import { ownFile } from '#main/raw/hooks/manifest-rules.ts';
import { FOREIGN_REQUEST_NAMES } from '#shared/hooks/dialects.ts';
import type { Finding } from '#shared/hooks/findings.ts';
import type { Manifest } from '#shared/raw/manifest.ts';
import { positionAt } from '#shared/json-text/parse.ts';
import { decodeUtf8 } from '#shared/text.ts';

export type FindOnPath = (program: string) => Promise<string | undefined>;

const SHELLS = ['sh', 'bash', 'dash', 'zsh', 'ksh'];
const INTERPRETERS: Record<string, string> = {
  '.js': 'node',
  '.mjs': 'node',
  '.cjs': 'node',
  '.py': 'python3',
  '.rb': 'ruby',
  '.pl': 'perl',
};
const LARGEST_SCRIPT_READ = 1024 * 1024;
const FOREIGN_NAME = new RegExp(`\\b(${Object.keys(FOREIGN_REQUEST_NAMES).join('|')})\\b`, 'g');
const FOREIGN_DECISION = /decision\\?["']?\s*[:=]\s*\\?["']block\b/;

/** The program that a script's `#!` line runs it with. */
export function shebangProgram(text: string): string | undefined {
  const [program, ...words] = /^#!([^\r\n]*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  return (
    (program?.endsWith('/env') ? words.find((word) => !/^-|=/.test(word)) : program) || undefined
  );
}

/** Whether the name is only a variable of the script's own, as in `tool_name = request[…]`. */
function isOwnVariable(text: string, name: string): boolean {
  return new RegExp(`\\b${name}\\s*=(?!=)`).test(text) && !new RegExp(`["'.]${name}\\b`).test(text);
}

function* dialectFindings(file: string, text: string): Generator<Finding> {
  const warning = (offset: number, message: string, fix: string): Finding => ({
    severity: 'warning',
    code: 'foreign_dialect',
    file,
    ...positionAt(text, offset),
    message,
    fix,
  });
  const seen = new Set<string>();
  for (const { 0: name, index } of text.matchAll(FOREIGN_NAME)) {
    if (seen.has(name)) continue;
    seen.add(name);
    if (isOwnVariable(text, name)) continue;
    yield warning(
      index,
      `${name} belongs to another agent's hook protocol; Raw has ${FOREIGN_REQUEST_NAMES[name]}.`,
      "Use Raw's form.",
    );
  }
  const decision = FOREIGN_DECISION.exec(text);
  if (decision)
    yield warning(
      decision.index,
      'The decision "block" belongs to another agent; Raw knows "deny" and "continue".',
      'Write "deny".',
    );
}

async function* programFindings(
  file: string,
  text: string,
  findOnPath: FindOnPath,
): AsyncGenerator<Finding> {
  const program = shebangProgram(text);
  if (text.startsWith('\uFEFF#!')) {
    const message = `${file} starts with a byte order mark, which hides its #! line from the system.`;
    yield {
      severity: 'warning',
      code: 'script_bom',
      file,
      line: 1,
      message,
      fix: 'Save it as UTF-8 without a BOM.',
      action: { kind: 'convert-to-lf', file },
    };
  } else if (!program) {
    const interpreter = INTERPRETERS[extname(file)];
    const line = interpreter ? `#!/usr/bin/env ${interpreter}` : '#!/bin/sh';
    const message = `${file} has no #! line. Linux then runs it through sh; other systems may not start it.`;
    yield {
      severity: 'warning',
      code: 'script_no_shebang',
      file,
      line: 1,
      message,
      fix: `Add ${line} as its first line.`,
      action: { kind: 'add-shebang', file, line },
    };
  } else if (!(await findOnPath(program))) {
    const message = `The #! line of ${file} names ${program}, which was not found, so the hook cannot run.`;
    yield {
      severity: 'error',
      code: 'interpreter_not_found',
      file,
      line: 1,
      message,
      fix: 'Install it, or correct the line.',
    };
  }
}

/** Reads, and never runs, the files that the manifest names. */
export async function* scriptFindings(
  manifest: Manifest,
  files: HookFiles,
  findOnPath: FindOnPath,
): AsyncGenerator<Finding> {
  // Windows has no modes and picks the interpreter by the file's extension.
  const program = process.platform === 'win32' ? undefined : ownFile(manifest.command);
  const named = new Set([manifest.command, ...manifest.args].map((word) => ownFile(word) ?? word));
  for (const file of named) {
    const facts = files.entries.get(file);
    if (!facts) continue;
    if (file === program && !(facts.mode & 0o111)) {
      const message = `${file} is not executable (its mode is 0${(facts.mode & 0o777).toString(8)}), so the hook cannot start.`;
      yield {
        severity: 'error',
        code: 'script_not_executable',
        file,
        message,
        fix: 'Make it executable (chmod +x).',
        action: { kind: 'make-executable', file },
      };
    }
    const text = facts.size <= LARGEST_SCRIPT_READ ? decodeUtf8(await files.read(file)) : undefined;
    if (text === undefined || text.includes('\0')) continue;
    if (file === program) yield* programFindings(file, text, findOnPath);

    const breaksShebang = file === program && /^#![^\n]*\r\n/.test(text);
    const interpreter = file === program ? (shebangProgram(text) ?? 'sh') : manifest.command;
    if (breaksShebang || (SHELLS.includes(posix.basename(interpreter)) && text.includes('\r\n'))) {
      const effect = breaksShebang
        ? 'its #! line names a program that does not exist'
        : 'the shell takes the carriage return as part of each line';
      yield {
        severity: breaksShebang ? 'error' : 'warning',
        code: 'script_crlf',
        file,
        line: positionAt(text, text.indexOf('\r\n')).line,
        message: `${file} has Windows line endings (CRLF), so ${effect}.`,
        fix: 'Convert it to LF.',
        action: { kind: 'convert-to-lf', file },
      };
    }
    yield* dialectFindings(file, text);
  }
}
