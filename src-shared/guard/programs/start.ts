import { DOWNLOADED, UNKNOWN, type Command } from '../actions.ts';
import { isDryRun, parseArguments, programName } from '../options.ts';
import type { Scope } from '../scope.ts';
import { BUILTINS } from './builtins.ts';
import { cmdletFor, CMDLETS } from './cmdlets.ts';
import { FILE_PROGRAMS } from './files.ts';
import { FINDERS } from './find.ts';
import { INTERPRETERS } from './interpreters.ts';
import { NETWORK_PROGRAMS } from './network.ts';
import { PACKAGE_MANAGERS } from './package-managers.ts';
import { byName, readsAnyOf } from './program.ts';
import { SERVICE_CLIENTS } from './services.ts';
import { TEXT_PROGRAMS } from './text.ts';
import { VERSION_CONTROL } from './version-control.ts';
import { WRAPPERS } from './wrappers.ts';

const PROGRAMS = byName(
  BUILTINS,
  CMDLETS,
  FILE_PROGRAMS,
  FINDERS,
  INTERPRETERS,
  NETWORK_PROGRAMS,
  PACKAGE_MANAGERS,
  SERVICE_CLIENTS,
  TEXT_PROGRAMS,
  VERSION_CONTROL,
  WRAPPERS,
);

export const abbreviates = (program: string) => PROGRAMS.get(program)?.abbreviates === true;

export function parseCommand([name = '', ...args]: string[], input = '', cwd = ''): Command {
  const program = programName(name);
  return { program, args, ...parseArguments(args, PROGRAMS.get(program) ?? {}), input, cwd };
}

function asksForHelp({ program, options, globals }: Command): boolean {
  const spellings = ['--help', '-help', ...(PROGRAMS.get(program)?.shortHelp ? ['-h'] : [])];
  return spellings.some((name) => options.has(name) || globals.has(name));
}

/** Notes what starting a program with these words does, and gives what is known of its output. */
export function startProgram(given: string[], input: string, scope: Scope): string {
  const words = scope.language === 'powershell' ? cmdletFor(given) : given;
  const [name] = words;
  if (!name) return '';
  const code = name.includes('/') ? scope.reading.files.get(scope.resolve(name)) : undefined;
  if (name.startsWith(DOWNLOADED) || code === DOWNLOADED) scope.runDownload();

  const command = parseCommand(words, input, scope.cwd);
  if (asksForHelp(command)) return UNKNOWN;
  scope.command = command;
  if (command.program.includes(UNKNOWN)) scope.add({ kind: 'unknown', command });
  else if (!isDryRun(command)) scope.add({ kind: 'run', command });

  const act = PROGRAMS.get(command.program)?.act;
  const output = act ? act(command, scope) : readsAnyOf(command.args, scope);
  if (typeof output === 'string') return output;
  // What a program makes of a download is still a download.
  return input.includes(DOWNLOADED) ? DOWNLOADED : UNKNOWN;
}
