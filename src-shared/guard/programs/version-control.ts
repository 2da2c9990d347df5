import { UNKNOWN, type Command } from '../actions.ts';
import { has, isDryRun, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import type { Programs } from './program.ts';

const SEARCH_OPTIONS = '-S -G --grep --author -n --format --pretty';

function gitEffects(command: Command, scope: Scope): string {
  const [verb, ...rest] = command.operands;
  if (isDryRun(command)) return UNKNOWN;
  switch (verb) {
    case 'rm':
      if (has(command, '--cached -n')) break;
      scope.touch('delete', rest, { recursive: has(command, '-r') });
      break;
    case 'add':
    case 'blame':
    case 'cat-file':
    case 'diff':
    case 'mv':
    case 'show':
      if (has(command, '--stat --name-only --name-status --quiet')) break;
      // `REVISION:PATH` names a file, and `:!PATH` leaves one out.
      scope.read(
        rest.filter((word) => !/^:[!^(]/.test(word)).map((word) => word.replace(/^.*:/, '')),
      );
      break;
    case 'log':
      if (has(command, '-p --patch')) scope.read(rest);
      break;
    case 'grep':
      scope.read(has(command, '-e') ? rest : rest.slice(1));
      break;
    case 'rebase':
      for (const text of valuesOf(command, '-x --exec')) scope.startShell('bash', text);
      break;
    case 'submodule': {
      const start = command.args.indexOf('foreach');
      const words = command.args.slice(start + 1).filter((word) => word !== '--recursive');
      if (start >= 0) scope.startShell('bash', words.join(' '));
      break;
    }
    case 'rev-parse':
      return has(command, '--show-toplevel') ? scope.reading.folders.project : UNKNOWN;
  }
  return UNKNOWN;
}

export const VERSION_CONTROL: Programs = {
  git: {
    valued: '-C -c --git-dir --work-tree --namespace --config-env',
    abbreviates: true,
    subcommands: {
      branch: '-u --set-upstream-to --sort --format',
      checkout: '-b -B --orphan --conflict',
      clean: '-e --exclude',
      commit: '-m --message -F --file -C -c -t --author --date --fixup --squash --trailer -u -S',
      diff: SEARCH_OPTIONS,
      grep: '-e -A -B -C -f',
      log: SEARCH_OPTIONS,
      merge: '-m -F -s -X',
      push: '-o --push-option --repo --receive-pack',
      rebase: '-x --exec --onto -s -X',
      restore: '-s --source',
      show: SEARCH_OPTIONS,
      stash: '-m --message',
      switch: '-c -C --create --force-create --orphan',
    },
    act: (command, scope) => {
      const folders = command.globals.get('-C');
      if (!folders) return gitEffects(command, scope);
      return scope.inSubshell((child) => gitEffects(command, child), folders.join('/'));
    },
  },
  'svn hg': {
    valued: '-m --message',
    act: (command, scope) => {
      const [verb = '', ...paths] = command.operands;
      const removes = /^(rm|remove|del|delete)$/.test(verb) && !has(command, '--keep-local');
      if (removes) scope.touch('delete', paths);
    },
  },
};
