import type { Command } from '../actions.ts';
import { names, type Syntax } from '../options.ts';
import type { Scope } from '../scope.ts';

/** What we know of a program. */
export interface Program extends Syntax {
  /** `-h` asks for help, where others take it for a host or for halting. */
  shortHelp?: boolean;
  /** Notes what it does besides running, and gives its output where that is known. */
  act?(command: Command, scope: Scope): string | void;
}

/** Each key lists programs that behave alike. */
export type Programs = Record<string, Program>;

export function byName(...tables: Programs[]): Map<string, Program> {
  const rows = tables.flatMap((table) => Object.entries(table));
  return new Map(rows.flatMap(([list, program]) => names(list).map((name) => [name, program])));
}

/** Options whose value is words or a pattern, or a key that the program uses without showing it. */
const NOT_READ = `-m --message --title --body --notes --description --exclude --exclude-dir --ignore
  --ignore-pattern --filter --grep --query --kubeconfig --private-key --identity-file --key-file`;

function possiblePaths(arg: string): string[] {
  if (arg.includes('://')) return [];
  const value = arg.replace(/^([^=/]*=)+/, '');
  if (/\s/.test(value) && !/^[/~.]/.test(value)) return [];
  // A path can be part of an argument, as in `host:path`, `@path` or `path:/mount`.
  return /[:@,]/.test(value) ? [value, ...value.split(/[:@,]/)] : [value];
}

/** For a program whose arguments we do not know, any of them may name a file that it reads. */
export function readsAnyOf(args: string[], scope: Scope): void {
  const notRead = names(NOT_READ);
  const candidates = args.filter((arg, index) => {
    const [option = ''] = arg.split('=', 1);
    if (arg.startsWith('-')) return arg.includes('=') && !notRead.includes(option);
    return !notRead.includes(args[index - 1] ?? '');
  });
  scope.touch('read', candidates.flatMap(possiblePaths), { guessed: true });
}
