import { UNKNOWN, UNKNOWN_LIST, type Command } from '../actions.ts';
import { has, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import type { Program, Programs } from './program.ts';

/** Starts the words, after setting any `NAME=value` that leads them. */
function startWithVariables(words: string[], input: string, scope: Scope, cwd?: string) {
  return scope.inSubshell((child) => {
    const count = words.findIndex((word) => !/^\w+=/.test(word) && word !== '-');
    if (count < 0) return UNKNOWN;
    for (const word of words.slice(0, count)) {
      child.variables.set(word.replace(/=.*/s, ''), word.replace(/^\w+=/, ''));
    }
    return child.start(words.slice(count), input);
  }, cwd);
}

interface Wrapper {
  valued?: string;
  /** How many operands come before the command. */
  skips?: number;
  /** Options that name the command's working folder. */
  folder?: string;
  /** Options with which nothing is started. */
  idle?: string;
}

function wrapper({ valued, skips = 0, folder = '', idle = '' }: Wrapper = {}): Program {
  return {
    valued,
    optionsFirst: true,
    act: (command, scope) => {
      const words = command.operands.slice(skips);
      if (has(command, idle)) return words.join('\n');
      if (words[0] === '--') words.shift();
      if (words[0] === '-c') return scope.startShell('bash', words[1] ?? '', command.input);
      return startWithVariables(words, command.input, scope, valuesOf(command, folder).at(-1));
    },
  };
}

/** A program that hands the text of an option to a shell. */
function shellOption(options: string, valued = ''): Program {
  return {
    valued: `${options} ${valued}`,
    act: (command, scope) => {
      const [text = command.input] = valuesOf(command, options);
      return scope.startShell('bash', text);
    },
  };
}

function env(command: Command, scope: Scope): string {
  const split = valuesOf(command, '-S --split-string').flatMap((text) => text.split(/\s+/));
  const folder = valuesOf(command, '-C --chdir').at(-1);
  return startWithVariables([...split, ...command.operands], command.input, scope, folder);
}

function itemsIn(input: string, separator: RegExp): string[] {
  const items = input.split(separator).filter(Boolean);
  return items.map((item) => (item === UNKNOWN ? UNKNOWN_LIST : item));
}

function xargs(command: Command, scope: Scope): string {
  const { operands } = command;
  const [file] = valuesOf(command, '-a --arg-file');
  const input = file === undefined ? command.input || UNKNOWN : scope.read([file]);
  const [mark = has(command, '-i --replace') ? '{}' : ''] = valuesOf(command, '-I -J --replace');
  const byLine = mark !== '' || has(command, '-0 --null -d --delimiter');
  const items = itemsIn(input, byLine ? /\n/ : /\s+/);
  if (operands.length === 0) return items.join(' ');
  if (!mark) return scope.start([...operands, ...items]);
  const outputs = items.map((item) =>
    scope.start(operands.map((word) => word.split(mark).join(item))),
  );
  return outputs.join('\n');
}

function parallel({ operands, input }: Command, scope: Scope): string {
  const separator = operands.indexOf(':::');
  const template = (separator < 0 ? operands : operands.slice(0, separator)).join(' ');
  const items = separator < 0 ? itemsIn(input || UNKNOWN, /\n/) : operands.slice(separator + 1);
  const line = (item: string) =>
    template.includes('{}') ? template.split('{}').join(item) : `${template} ${item}`;
  return items.map((item) => scope.startShell('bash', line(item))).join('\n');
}

/** Programs that start another program. */
export const WRAPPERS: Programs = {
  'sudo doas': wrapper({
    valued: `-u --user -g --group -h --host -p --prompt -C --close-from -D --chdir -R --chroot -r
      --role -t --type -T --command-timeout -U --other-user`,
    folder: '-D --chdir',
    idle: '-l --list -v --validate',
  }),
  env: {
    valued: '-u --unset -C --chdir -S --split-string -a --argv0 -P',
    optionsFirst: true,
    act: env,
  },
  command: {
    optionsFirst: true,
    act: (command, scope) =>
      has(command, '-v -V')
        ? command.operands.join('\n')
        : scope.start(command.operands, command.input),
  },
  builtin: { optionsFirst: true, act: ({ operands }, scope) => scope.start(operands) },
  'nohup setsid busybox toybox unbuffer chronic noglob cross-env k3s microk8s': wrapper(),
  exec: wrapper({ valued: '-a' }),
  pkexec: wrapper({ valued: '--user' }),
  nice: wrapper({ valued: '-n --adjustment' }),
  ionice: wrapper({ valued: '-c --class -n --classdata' }),
  stdbuf: wrapper({ valued: '-i -o -e' }),
  caffeinate: wrapper({ valued: '-t -w' }),
  time: wrapper({ valued: '-f --format -o --output' }),
  'strace ltrace': wrapper({ valued: '-e -o -p -s -u -E' }),
  'xvfb-run': wrapper({ valued: '-s --server-args -n --server-num -e -f' }),
  'systemd-run': wrapper({ valued: '-u --unit -p --property -E --setenv' }),
  'timeout gtimeout': wrapper({ valued: '-s --signal -k --kill-after', skips: 1 }),
  flock: wrapper({ valued: '-w --timeout -E --conflict-exit-code', skips: 1 }),
  'taskset chrt chroot gosu': wrapper({ skips: 1 }),
  'direnv aws-vault': wrapper({ skips: 2 }),
  'su runuser': shellOption('-c --command', '-s --shell -g --group'),
  script: shellOption('-c --command'),
  'nix-shell': shellOption('--run --command'),
  watch: {
    valued: '-n --interval',
    optionsFirst: true,
    act: ({ operands }, scope) => scope.startShell('bash', operands.join(' ')),
  },
  'xargs gxargs': {
    valued: '-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s --max-chars',
    optionsFirst: true,
    act: xargs,
  },
  parallel: {
    valued: '-j --jobs -P -n -N --max-args --colsep --delay',
    optionsFirst: true,
    act: parallel,
  },
};
