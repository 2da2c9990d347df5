import type { Command } from './actions.ts';

/** How a program reads its arguments. Lists of names are separated by spaces. */
export interface Syntax {
  /** The options that take a value. */
  valued?: string;
  /** For a program with subcommands, the options of each that take a value. */
  subcommands?: Record<string, string>;
  /** `-destroy` is one option, and not seven. */
  wholeWords?: boolean;
  /** The first operand ends the options, as for a program that starts another. */
  optionsFirst?: boolean;
  /** A long option may be cut short, as `--har` for `--hard`. */
  abbreviates?: boolean;
}

type Options = Command['options'];

const nameLists = new Map<string, string[]>();

/** Splits one of our own lists of names, once. */
export function names(list: string): string[] {
  let split = nameLists.get(list);
  if (!split) {
    split = list.split(/\s+/).filter(Boolean);
    nameLists.set(list, split);
  }
  return split;
}

/** Adds the options in one argument. Returns the option that still waits for its value, if any. */
function addOptions(arg: string, valued: string[], wholeWords: boolean, options: Options) {
  const add = (name: string, ...values: string[]) => {
    const known = options.get(name);
    if (known) known.push(...values);
    else options.set(name, values);
  };
  if (wholeWords || arg.startsWith('--') || valued.includes(arg)) {
    const equals = arg.indexOf('=');
    if (equals > 0) add(arg.slice(0, equals), arg.slice(equals + 1));
    else add(arg);
    return valued.includes(arg) ? arg : undefined;
  }
  for (let at = 1; at < arg.length; at++) {
    const name = `-${arg.charAt(at)}`;
    const attached = arg.slice(at + 1);
    if (valued.includes(name) && attached) {
      add(name, attached.replace(/^=/, ''));
      break;
    }
    add(name);
    if (valued.includes(name)) return name;
  }
  return undefined;
}

export function parseArguments(
  args: string[],
  { valued = '', subcommands, wholeWords = false, optionsFirst }: Syntax,
): Pick<Command, 'options' | 'globals' | 'operands'> {
  const options: Options = new Map();
  const globals: Options = new Map();
  const operands: string[] = [];
  let current = subcommands ? globals : options;
  let takeValue = names(valued);
  let waiting: string | undefined;
  let optionsEnded = false;
  for (const arg of args) {
    if (waiting) {
      current.get(waiting)?.push(arg);
      waiting = undefined;
    } else if (!optionsEnded && arg === '--') {
      optionsEnded = true;
    } else if (!optionsEnded && arg.startsWith('-') && arg !== '-') {
      waiting = addOptions(arg, takeValue, wholeWords, current);
    } else {
      operands.push(arg);
      if (optionsFirst) optionsEnded = true;
      if (subcommands && current === globals) {
        current = options;
        takeValue = names(Object.hasOwn(subcommands, arg) ? (subcommands[arg] ?? '') : '');
      }
    }
  }
  return { options, globals, operands };
}

/** Whether the command has any of these options, or with `abbreviated` the start of a long one. */
export function has({ options }: Command, list: string, abbreviated = false): boolean {
  const wanted = names(list);
  if (wanted.some((name) => options.has(name))) return true;
  if (!abbreviated) return false;
  const long = [...options.keys()].filter((given) => given.length > 2 && given.startsWith('--'));
  return long.some((given) => wanted.some((name) => name.startsWith(given)));
}

export function valuesOf({ options }: Command, list: string): string[] {
  return names(list).flatMap((name) => options.get(name) ?? []);
}

export function isDryRun({ options, globals }: Command): boolean {
  return names('--dry-run --dryrun --what-if -whatif').some((name) => {
    const values = options.get(name) ?? globals.get(name);
    return values !== undefined && !/^(none|false)$/.test(values.at(-1) ?? '');
  });
}

/** `/usr/bin/Python3.11` is `python`, and `rimraf@6` is `rimraf`. */
export function programName(word: string): string {
  const file = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  return file
    .toLowerCase()
    .replace(/(\.(exe|cmd|bat|com)|@[\w.^~-]+)$/, '')
    .replace(/^(python|pypy|perl|ruby|php|sqlite)[\d.]+$/, '$1')
    .replace(/^(mkfs|newfs)[._].*/, '$1');
}
