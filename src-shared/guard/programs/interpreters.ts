import { UNKNOWN, type Command } from '../actions.ts';
import { readCode, type CodeLanguage } from '../languages/one-liners.ts';
import { has, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import { readsAnyOf, type Program, type Programs } from './program.ts';

/** The text of the script that the operands name, or else of stdin. */
function scriptText({ operands: [file], input }: Command, scope: Scope): string {
  return file === undefined || file === '-' || file === '/dev/stdin' ? input : scope.read([file]);
}

function shell(command: Command, scope: Scope): string {
  const { operands, input } = command;
  // `-n` only checks the syntax.
  if (has(command, '-n')) return '';
  if (has(command, '-c')) {
    return scope.startShell('bash', operands[0] ?? '', input, operands.slice(1));
  }
  if (has(command, '-s')) return scope.startShell('bash', input, '', ['sh', ...operands]);
  readsAnyOf(operands.slice(1), scope);
  const text = scriptText(command, scope);
  const isScriptFile = operands.length > 0 && text === UNKNOWN;
  return isScriptFile ? UNKNOWN : scope.startShell('bash', text, '', operands);
}

/** `inline` lists the options whose value is code. */
function interpreter(language: CodeLanguage, inline: string, valued = ''): Program {
  return {
    valued: `${inline} ${valued}`,
    optionsFirst: true,
    act: (command, scope) => {
      const { operands } = command;
      const code = valuesOf(command, inline);
      scope.touch('read', valuesOf(command, '--env-file --env-file-if-exists'));
      const editsInPlace = (language === 'perl' || language === 'ruby') && has(command, '-i');
      if (editsInPlace) scope.touch('write', operands);
      else readsAnyOf(code.length > 0 ? operands : operands.slice(1), scope);
      readCode(code.length > 0 ? code.join('\n') : scriptText(command, scope), language, scope);
    },
  };
}

const pythonCode = interpreter('python', '-c', '-W -X');

const python: Program = {
  ...pythonCode,
  act: (command, scope) => {
    const { operands, input } = command;
    const isModule = has(command, '-m') && !has(command, '-c');
    return isModule ? scope.start(operands, input) : pythonCode.act?.(command, scope);
  },
};

function powerShell({ args, input }: Command, scope: Scope): string | void {
  const start = args.findIndex((arg) => /^(-c|-co\w*|\/c|\/k)$/i.test(arg));
  if (start < 0 && args.some((arg) => /^-f|\.ps1$/i.test(arg))) return readsAnyOf(args, scope);
  if (args.some((arg) => /^-e(c|n\w*)?$/i.test(arg)) && start < 0) {
    return scope.add({ kind: 'unknown', command: scope.command });
  }
  const rest = start < 0 ? args.filter((arg) => !arg.startsWith('-')) : args.slice(start + 1);
  const text = rest.join(' ');
  return scope.startShell('powershell', text === '' || text === '-' ? input : text);
}

export const INTERPRETERS: Programs = {
  'sh bash zsh dash ksh ash mksh fish csh tcsh': {
    valued: '-o -O --rcfile --init-file',
    optionsFirst: true,
    act: shell,
  },
  'python pypy py': python,
  'node nodejs tsx ts-node': interpreter(
    'javascript',
    '-e --eval -p --print -pe',
    '-r --require --import --loader --env-file --input-type',
  ),
  perl: interpreter('perl', '-e -E', '-I -M'),
  ruby: interpreter('ruby', '-e', '-r -I'),
  php: interpreter('php', '-r', '-d -c'),
  deno: {
    act: ({ args, operands: [verb, code = ''] }, scope) =>
      verb === 'eval' ? readCode(code, 'javascript', scope) : readsAnyOf(args, scope),
  },
  // The commands of cmd.exe that matter here have the same names in PowerShell.
  'pwsh powershell cmd': { wholeWords: true, optionsFirst: true, act: powerShell },
};
