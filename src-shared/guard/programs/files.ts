import { DOWNLOADED, UNKNOWN_LIST, type Command } from '../actions.ts';
import { has, isDryRun, valuesOf } from '../options.ts';
import { baseName, isGlob } from '../paths.ts';
import type { Scope } from '../scope.ts';
import type { Program, Programs } from './program.ts';

/** Where copying or moving the sources puts them. The last operand may be a file or a folder. */
export function destinations(sources: string[], target: string): string[] {
  const inside = sources.map((source) => `${target}/${baseName(source)}`);
  const isFolder = /(^|\/)(\.{0,2}|~)$/.test(target) || sources.length > 1;
  return isFolder ? inside : [target];
}

function transfer(command: Command, scope: Scope, moves: boolean): void {
  const [folder] = valuesOf(command, '-t --target-directory');
  const sources = folder === undefined ? command.operands.slice(0, -1) : command.operands;
  const target = folder === undefined ? (command.operands.at(-1) ?? '') : `${folder}/`;
  const text = scope.read(sources);
  if (moves) scope.touch('write', sources, { recursive: true });
  scope.touch('write', destinations(sources, target));
  if (text === DOWNLOADED) scope.reading.files.set(scope.resolve(target), text);
}

const writesOperands = (valued = ''): Program => ({
  valued,
  act: ({ operands }, scope) => scope.touch('write', operands),
});

const removesTrees: Program = {
  act: (command, scope) => {
    if (!isDryRun(command)) scope.touch('delete', command.operands, { recursive: true });
  },
};

function tar(command: Command, scope: Scope): void {
  const { args, operands } = command;
  // The first argument holds options even without a dash.
  const letters = args[0]?.startsWith('-') ? '' : (args[0] ?? '');
  const named = letters ? operands.slice(1) : operands;
  const members = letters.includes('f') ? named.slice(1) : named;
  const [folder = '.'] = valuesOf(command, '-C --directory');
  if (letters.includes('x') || has(command, '-x --extract')) scope.touch('write', [folder]);
  if (!/[cru]/.test(letters) && !has(command, '-c --create -r --append -u --update')) return;
  const paths = members.map((path) => (/^[/~]/.test(path) ? path : `${folder}/${path}`));
  scope.touch('read', paths, { recursive: true });
  if (has(command, '--remove-files')) scope.touch('delete', paths, { recursive: true });
}

function zip(command: Command, scope: Scope): void {
  const excluded = command.args.findIndex((arg) => arg === '-x' || arg === '--exclude');
  const kept = excluded < 0 ? command.args : command.args.slice(0, excluded);
  const members = command.operands.slice(1).filter((operand) => kept.includes(operand));
  const recursive = has(command, '-r --recurse-paths');
  scope.touch('read', members, { recursive });
  if (has(command, '-m --move')) scope.touch('delete', members, { recursive });
}

function dd({ operands }: Command, scope: Scope): void {
  const valuesAfter = (key: string) =>
    operands.filter((operand) => operand.startsWith(key)).map((operand) => operand.slice(3));
  scope.touch('read', valuesAfter('if='));
  scope.touch('write', valuesAfter('of='));
}

/** Programs that copy, change or remove files. */
export const FILE_PROGRAMS: Programs = {
  'rm grm srm': {
    abbreviates: true,
    act: (command, scope) => {
      const recursive = has(command, '-r -R --recursive', true);
      scope.touch('delete', command.operands, { recursive });
    },
  },
  'unlink rmdir': { act: ({ operands }, scope) => scope.touch('delete', operands) },
  'rimraf del-cli': removesTrees,
  shred: {
    valued: '-n --iterations -s --size',
    // Overwriting loses a file as surely as unlinking it.
    act: ({ operands }, scope) => scope.touch('delete', operands),
  },
  'cp install ln': {
    valued: '-t --target-directory -S --suffix -m --mode -o --owner -g --group',
    act: (command, scope) => transfer(command, scope, false),
  },
  mv: {
    valued: '-t --target-directory -S --suffix',
    act: (command, scope) => transfer(command, scope, true),
  },
  'tee sponge': {
    act: ({ operands, input }, scope) => {
      scope.touch('write', operands);
      if (input.includes(DOWNLOADED)) {
        for (const path of operands) scope.reading.files.set(scope.resolve(path), DOWNLOADED);
      }
      return input;
    },
  },
  truncate: writesOperands('-s --size -r --reference'),
  touch: writesOperands('-d --date -r --reference -t'),
  'vi vim nvim nano emacs ed ex dos2unix trash trash-put': writesOperands('-c'),
  patch: {
    valued: '-p -i -d',
    act: ({ operands }, scope) => scope.touch('write', operands.slice(0, 1)),
  },
  unzip: { valued: '-d', act: (command, scope) => scope.touch('write', valuesOf(command, '-d')) },
  dd: { act: dd },
  'tar gtar bsdtar': {
    valued: '-f --file -C --directory --exclude -X --exclude-from -T --files-from',
    act: tar,
  },
  zip: { valued: '-P --password', act: zip },
  // These look at a file's name or attributes, and never at its text.
  'stat test [ file du df tree mkdir basename lsof getfacl chmod chown chgrp': {
    abbreviates: true,
    act: () => {},
  },
  ls: {
    act: ({ operands }) => {
      const listed = operands.map((path) => (isGlob(path) || /\.\w+$/.test(path) ? path : '*'));
      return listed.join('\n') || UNKNOWN_LIST;
    },
  },
};
