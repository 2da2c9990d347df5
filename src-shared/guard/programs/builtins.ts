import { UNKNOWN, UNKNOWN_LIST, type Command } from '../actions.ts';
import { has, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import type { Programs } from './program.ts';

const withLineBreaks = (text: string) => text.replace(/\\[n0]/g, '\n');

function printf({ operands: [format = '', ...values] }: Command): string {
  const placeholder = /%[-\d.]*[sbqd]/g;
  const perRound = format.match(placeholder)?.length ?? 0;
  const rounds: string[] = [];
  let used = 0;
  do {
    const round = values.slice(used, used + perRound);
    rounds.push(withLineBreaks(format).replace(placeholder, () => round.shift() ?? ''));
    used += perRound;
  } while (perRound > 0 && used < values.length);
  return rounds.join('');
}

function changeFolder({ operands: [folder = '~'] }: Command, scope: Scope): string {
  const previous = scope.cwd;
  scope.cwd = scope.resolve(folder === '-' ? (scope.variables.get('OLDPWD') ?? UNKNOWN) : folder);
  scope.variables.set('OLDPWD', previous);
  return '';
}

/** `read` in a loop takes each line in turn, so a variable stands for them all. */
function readInto({ operands, input }: Command, scope: Scope): string {
  const isList = input.trim() === UNKNOWN;
  const lines = input.trim().replaceAll('\n', '\0') || UNKNOWN;
  for (const name of operands.length > 0 ? operands : ['REPLY']) {
    scope.variables.set(name, isList ? UNKNOWN_LIST : lines);
  }
  return '';
}

/** The shell's own commands, and programs whose output names a path or a program. */
export const BUILTINS: Programs = {
  echo: {
    optionsFirst: true,
    act: (command) => {
      const text = command.args.slice(command.args.findIndex((arg) => !/^-[neE]+$/.test(arg)));
      return has(command, '-e') ? withLineBreaks(text.join(' ')) : text.join(' ');
    },
  },
  printf: { optionsFirst: true, valued: '-v', act: printf },
  'cd pushd chdir': { act: changeFolder },
  popd: { act: (command, scope) => changeFolder({ ...command, operands: ['-'] }, scope) },
  pwd: { act: (_, scope) => scope.cwd },
  'read mapfile readarray': { valued: '-d -n -N -p -t -u', act: readInto },
  eval: { optionsFirst: true, act: ({ args }, scope) => scope.evaluate(args.join(' ')) },
  trap: {
    act: ({ operands: [handler = ''] }, scope) => {
      scope.atExit.push(() => scope.evaluate(handler));
    },
  },
  'source .': {
    act: ({ operands: [file = ''], input }, scope) => {
      const text = file === '/dev/stdin' ? input : scope.read([file]);
      return text === UNKNOWN ? UNKNOWN : scope.evaluate(text);
    },
  },
  set: {
    act: ({ args, operands }, scope) => {
      if (args[0] === '--') scope.positional = ['sh', ...operands];
      return '';
    },
  },
  'export declare local readonly typeset unset alias shopt true false : exit return sleep': {
    act: () => '',
  },
  'which type whereis': { act: ({ operands }) => operands.join('\n') },
  'realpath readlink': {
    act: ({ operands }, scope) => operands.map((path) => scope.resolve(path)).join('\n'),
  },
  dirname: { act: ({ operands: [path = ''] }) => `${path}/..` },
  mktemp: {
    valued: '-p --suffix',
    act: (command, scope) => {
      const [template] = command.operands;
      const [folder = scope.reading.folders.temp] = valuesOf(command, '-p --tmpdir');
      const isInFolder = template === undefined || has(command, '-t -p --tmpdir');
      return isInFolder ? `${folder}/${template ?? 'tmp.XXXXXX'}` : template;
    },
  },
};
