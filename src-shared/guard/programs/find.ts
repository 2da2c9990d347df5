import type { Command } from '../actions.ts';
import { has, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import type { Programs } from './program.ts';

const STARTS_COMMAND = /^-(exec|ok)(dir)?$/;
const isNegation = (word = '') => word === '!' || word === '-not';

/** The names that an expression selects, or `*` where it selects by anything else too. */
function selectedNames(expression: string[]): string[] {
  const branches = expression.join('\0').split(/\0-or?\0/);
  const selected = branches.flatMap((branch, index) => {
    const words = branch.split('\0');
    const isSkipped = words.includes('-prune') && index < branches.length - 1;
    const at = words.findIndex((word, i) => /^-i?name$/.test(word) && !isNegation(words[i - 1]));
    if (isSkipped) return [];
    return at < 0 || words.some((word, i) => isNegation(word) && words[i + 1] === '(')
      ? '*'
      : (words[at + 1] ?? '*');
  });
  return [...new Set(selected)];
}

/** Starts the command once for each pattern of paths. */
function startOnEach(words: string[], paths: string[], scope: Scope): string {
  const outputs = paths.map((path) =>
    scope.start(words.map((word) => word.split('{}').join(path))),
  );
  return outputs.join('\n');
}

/** What is found stands as a glob, so that a rule sees where it is and what it is called. */
function find({ args }: Command, scope: Scope): string {
  const rest = args.slice(args.findIndex((arg) => !/^-([HLPEXdsx]|O\d)$/.test(arg)));
  const firstTest = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = firstTest < 0 ? rest : rest.slice(0, firstTest);
  const expression: string[] = [];
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const word of rest.slice(roots.length)) {
    if (open && (word === ';' || word === '+')) {
      open = undefined;
    } else if (open) {
      open.push(word);
    } else if (STARTS_COMMAND.test(word)) {
      open = [];
      commands.push(open);
    } else {
      expression.push(word);
    }
  }
  const names = selectedNames(expression);
  const paths = (roots.length > 0 ? roots : ['.']).flatMap((root) =>
    names.map((name) => `${root}/**/${name}`),
  );
  if (expression.includes('-delete')) scope.touch('delete', paths);
  const outputs = commands.map((words) => startOnEach(words, paths, scope));
  return (commands.length > 0 ? outputs : paths).join('\n');
}

function fd(command: Command, scope: Scope): string {
  const { args } = command;
  const exec = args.findIndex((arg) => /^(-x|-X|--exec(-batch)?)$/.test(arg));
  const search = exec < 0 ? args : args.slice(0, exec);
  const [pattern = '', root = '.'] = command.operands.filter((word) => search.includes(word));
  const [extension] = valuesOf(command, '-e --extension');
  const name = has(command, '-g --glob') ? pattern : `*${extension ? `.${extension}` : ''}`;
  const path = `${root}/**/${name}`;
  if (exec < 0) return path;
  const words = args.slice(exec + 1).filter((word) => word !== ';');
  return startOnEach(words.includes('{}') ? words : [...words, '{}'], [path], scope);
}

export const FINDERS: Programs = {
  'find gfind': { wholeWords: true, optionsFirst: true, act: find },
  'fd fdfind': { valued: '-e --extension -t --type -E --exclude -d --max-depth', act: fd },
};
