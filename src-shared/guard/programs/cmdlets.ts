import { UNKNOWN_LIST, type Command } from '../actions.ts';
import { has, isDryRun, names, programName, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import { destinations } from './files.ts';
import { download } from './network.ts';
import type { Program, Programs } from './program.ts';

const ALIASES: Record<string, string> = {
  'remove-item': 'rm ri del erase rd rmdir',
  'get-content': 'cat gc type',
  'get-childitem': 'ls dir gci',
  'get-item': 'gi',
  'set-content': 'add-content ac clear-content out-file new-item ni tee-object',
  'copy-item': 'cp copy cpi',
  'move-item': 'mv move mi rename-item ren rni',
  'set-location': 'cd sl chdir pushd push-location',
  'select-string': 'sls findstr',
  'write-output': 'echo write write-host',
  'invoke-webrequest': 'iwr invoke-restmethod irm',
  'invoke-expression': 'iex',
  'start-process': 'start saps',
  'where-object': 'where ? select select-object sort sort-object out-string foreach-object %',
};

const CMDLET_BY_NAME = new Map(
  Object.entries(ALIASES).flatMap(([cmdlet, aliases]) =>
    [cmdlet, ...names(aliases)].map((name) => [name, cmdlet]),
  ),
);

const VALUED = `-path -literalpath -filepath -filter -include -exclude -destination -newname -value
  -pattern -encoding -erroraction -ea -itemtype -totalcount -tail -uri -outfile -infile -method
  -headers -body -argumentlist -name`;
const PARAMETERS = names(`-recurse -force -whatif ${VALUED}`);

/** A parameter has any letter case and may be cut short. `-rf` is taken as it is meant. */
function parameter(word: string): string {
  if (!/^(-[a-z]|\/[sqf]$)/i.test(word)) return word;
  const [typed = '', value] = word.toLowerCase().split(':');
  if (value === '$false') return '-off';
  if (/^(-f?rf?|\/s)$/.test(typed)) return '-recurse';
  return PARAMETERS.find((name) => name.startsWith(typed)) ?? typed.replace('/', '-');
}

/** In PowerShell, `rm`, `cat` and the like are cmdlets, and `rm.exe` is still a program. */
export function cmdletFor(words: string[]): string[] {
  const [name = '', ...args] = words;
  const cmdlet = CMDLET_BY_NAME.get(name.toLowerCase());
  if (cmdlet) return [cmdlet, ...args.map(parameter)];
  const isOtherCmdlet = /^(stop|restart|format|clear|publish)-/.test(programName(name));
  return isOtherCmdlet ? [name, ...args.map(parameter)] : words;
}

function pathsOf(command: Command, operands = command.operands): string[] {
  const paths = [...valuesOf(command, '-path -literalpath -filepath'), ...operands];
  return paths.length > 0 ? paths : command.input.split('\n');
}

function transfer(command: Command, scope: Scope, moves: boolean): void {
  const named = valuesOf(command, '-destination -newname');
  const target = named[0] ?? command.operands.at(-1) ?? '';
  const sources = pathsOf(command, named[0] ? command.operands : command.operands.slice(0, -1));
  scope.touch(moves ? 'write' : 'read', sources, { recursive: true });
  scope.touch('write', destinations(sources, target));
}

function listFolder(command: Command): string {
  const [name = '*'] = valuesOf(command, '-filter -include');
  const paths = pathsOf({ ...command, input: '.' });
  const depth = has(command, '-recurse') ? '/**' : '';
  const listed = paths.map((path) => (/[*?]|\.\w+$/.test(path) ? path : `${path}${depth}/${name}`));
  return listed.join('\n');
}

const cmdlet = (act: Program['act']): Program => ({ valued: VALUED, wholeWords: true, act });

export const CMDLETS: Programs = {
  'remove-item': cmdlet((command, scope) => {
    const recursive = has(command, '-recurse');
    const isFiltered = has(command, '-filter -include');
    const paths = pathsOf(command).map((path) => (isFiltered ? `${path}/${UNKNOWN_LIST}` : path));
    if (!isDryRun(command)) scope.touch('delete', paths, { recursive });
  }),
  'get-content': cmdlet((command, scope) => scope.read(pathsOf(command))),
  'select-string': cmdlet((command, scope) => {
    const files = has(command, '-pattern') ? command.operands : command.operands.slice(1);
    scope.touch('read', [...valuesOf(command, '-path -literalpath'), ...files]);
  }),
  'set-content': cmdlet((command, scope) => {
    const named = valuesOf(command, '-path -literalpath -filepath -name');
    scope.touch('write', named.length > 0 ? named : command.operands.slice(0, 1));
  }),
  'copy-item': cmdlet((command, scope) => transfer(command, scope, false)),
  'move-item': cmdlet((command, scope) => transfer(command, scope, true)),
  'get-childitem': cmdlet(listFolder),
  'get-item resolve-path': cmdlet((command) => pathsOf(command).join('\n')),
  'join-path': cmdlet((command) => pathsOf(command).join('/')),
  'test-path': cmdlet(() => ''),
  'set-location': cmdlet((command, scope) => {
    scope.cwd = scope.resolve(pathsOf(command)[0] || '~');
  }),
  'write-output': cmdlet(({ operands }) => operands.join('\n')),
  'where-object': cmdlet(({ input }) => input),
  'invoke-webrequest': cmdlet((command, scope) => {
    scope.touch('read', valuesOf(command, '-infile'));
    return download(command, valuesOf(command, '-outfile'), scope);
  }),
  'invoke-expression': cmdlet(({ operands, input }, scope) =>
    scope.evaluate(operands.join(' ') || input),
  ),
  'start-process': cmdlet((command, scope) => {
    const words = [...pathsOf(command), ...valuesOf(command, '-argumentlist')];
    return scope.start(words.flatMap((word) => word.split(' ')));
  }),
};
