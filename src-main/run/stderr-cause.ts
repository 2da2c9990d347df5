/** What an interpreter said went wrong. */
export interface StderrCause {
  kind: 'missing_program' | 'exception' | 'shell_error';
  /** The line that says it. */
  line: string;
  /** What to do about it, where the line shows that. */
  advice?: string;
}

/** Causes come last, and output may be 1 MiB. */
const LINES_READ = 200;
const LINE_LENGTH = 1000;

/** The missing program in the words of zsh, bash, dash, env, cmd.exe and PowerShell. */
const MISSING_PROGRAM = [
  /: command not found: (\S+)$/,
  /: ([^\s:]+): command not found$/,
  /: (?:line )?\d+: (?:exec: )?([^\s:]+): not found$/,
  /^(?:\S*\/)?env: ['‘]?([^\s'’:]+)['’]?: No such file or directory$/,
  /'([^']+)' is not recognized as /,
];
const MISSING_MODULE = /(?:No module named|Cannot find (?:module|package)) '([^']+)'/;
const EXCEPTION = /^[\w.]*(Error|Exception)\b( \[\w+\])?(:|$)/;
const STACK_FRAME = /^\s+(at .*:\d+:\d+\)?( \{)?$|File ".*", line \d+)/;
const SHELL_ERROR =
  /^jq: (parse )?error|: (line )?\d+: .*(syntax error|bad substitution|unbound variable|parameter not set|unexpected operator|(operator|expression) expected|permission denied|no such file|directory nonexistent)/i;

function missingProgram(lines: string[]): StderrCause | undefined {
  for (const line of lines) {
    const program = MISSING_PROGRAM.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
    if (program)
      return { kind: 'missing_program', line, advice: `Install ${program}, or put it on PATH.` };
  }
  return undefined;
}

/** Python names the exception after its stack, in any words; Node names it before. */
function exception(lines: string[]): StderrCause | undefined {
  const lastFrame = lines.findLastIndex((line) => STACK_FRAME.test(line));
  if (lastFrame < 0) return undefined;
  const line = lines[lastFrame]?.trimStart().startsWith('File')
    ? lines.slice(lastFrame).find((each) => /^\S/.test(each))
    : lines.slice(0, lastFrame).findLast((each) => EXCEPTION.test(each));
  if (line === undefined) return undefined;
  const module = MISSING_MODULE.exec(line)?.[1];
  const advice =
    module && `The hook runs from a copy of its folder, and cannot find ${module} from there.`;
  return { kind: 'exception', line, advice };
}

function shellError(lines: string[]): StderrCause | undefined {
  const line = lines.find((each) => SHELL_ERROR.test(each));
  return line === undefined ? undefined : { kind: 'shell_error', line };
}

/** Undefined for a script's own diagnostics, which say nothing of whether it worked. */
export function causeIn(stderr: string): StderrCause | undefined {
  const lines = stderr
    .split(/\r?\n/)
    .slice(-LINES_READ)
    .map((line) => line.slice(0, LINE_LENGTH));
  return missingProgram(lines) ?? exception(lines) ?? shellError(lines);
}
