import { split } from './split.mjs';

// A name added here must also be added to the regex in hook.json, or the script will not start.
const REMOVERS = /^(rm|rmdir|unlink|shred|rimraf|remove-item|ri|del|erase|rd)$/;

/** Programs that remove only with certain arguments, which are tested as one string. */
const REMOVING_ARGUMENTS = new Map([
  ['find', { name: 'find -delete', when: / -delete / }],
  [
    'git',
    {
      name: 'git rm or git clean',
      when: /^( -[Cc] \S+| -\S+)* (rm|clean) /,
      unless: / (--cached|--dry-run|-[dfqrxX]*n[dfqrxX]*) /,
    },
  ],
  [
    'rsync',
    {
      name: 'rsync --delete',
      when: / --(del|delete\S*|remove-source-files) /,
      unless: / (--dry-run|-[a-zA-Z]*n[a-zA-Z]*) /,
    },
  ],
  ['svn', { name: 'svn rm', when: /^ (rm|del|delete|remove) /, unless: / --keep-local / }],
  ['hg', { name: 'hg rm', when: /^ (rm|remove) / }],
  ['zip', { name: 'zip --move', when: / (--move|-[a-zA-Z]*m[a-zA-Z]*) / }],
  ['tar', { name: 'tar --remove-files', when: / --remove-files / }],
]);

/** Programs that run the rest of their words, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    sudo: /^-[ugChpRT]$/,
    doas: /^-[uC]$/,
    env: /^-[uC]$/,
    xargs: /^-[0rt]*[IJLnPsdEa]$/,
    parallel: /^-[jnNILS]$/,
    nice: /^-n$/,
    ionice: /^-[cn]$/,
    timeout: /^-[sk]$/,
    watch: /^-n$/,
    npx: /^-p$/,
  }),
);
const PLAIN_WRAPPERS =
  /^(if|then|elif|else|while|until|do|!|\{|time|exec|command|builtin|nohup|setsid|stdbuf|busybox|bunx)$/;
const SHELLS = /^((ba|da|z|k|c|tc|fi)?sh|su|powershell|pwsh|cmd)$/;
const SCRIPT_FLAG = /^(-[a-z]*c|-command|\/c)$/i;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

function programName(word) {
  return word
    .split(/[\\/]/)
    .at(-1)
    .toLowerCase()
    .replace(/\.exe$/, '');
}

function firstFound(items, find) {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
}

/** The command that a wrapper runs: what follows its options and counts. */
function wrapped(args, takesValue) {
  let at = 0;
  while (/^(-|\d)/.test(args[at] ?? '')) at += takesValue?.test(args[at]) ? 2 : 1;
  return args.slice(at);
}

/** The commands after each `-exec` of a `find`, or `-x` of an `fd`. */
function executedByFind(args) {
  return args.flatMap((word, at) => {
    if (!/^(-(exec|ok)(dir)?|-[xX]|--exec(-batch)?)$/.test(word)) return [];
    const end = args.findIndex((later, index) => index > at && /^[;+]$/.test(later));
    return [args.slice(at + 1, end < 0 ? undefined : end)];
  });
}

function inShell(program, args, script) {
  const flag = args.findIndex((word) => SCRIPT_FLAG.test(word));
  const windows = /^(powershell|pwsh|cmd)$/.test(program);
  if (flag >= 0) {
    const rest = args.slice(flag + 1);
    return findRemoval(windows ? rest.join(' ') : (wrapped(rest)[0] ?? ''), windows);
  }
  // With no script named it reads stdin, as in `echo rm x | sh`, so any nearby text may be run.
  if (args.every((word) => word.startsWith('-'))) script.feedsShell = true;
}

function inCommand([first, ...args], script) {
  if (first === undefined) return undefined;
  if (ASSIGNMENT.test(first)) return inCommand(args, script);
  const program = programName(first);
  const line = ` ${args.join(' ')} `;
  if (/^ --(help|version) $/.test(line)) return undefined;
  if (REMOVERS.test(program))
    return / -whatif /i.test(line) && script.powershell ? undefined : program;
  if (program === 'command' && /^ -[vV] /.test(line)) return undefined;
  if (SHELLS.test(program)) return inShell(program, args, script);
  if (/^(eval|iex|invoke-expression)$/.test(program)) return findRemoval(line, script.powershell);
  if (program === 'function' || program === 'flock')
    return inCommand(wrapped(args).slice(1), script);
  if (/^(p?npm|yarn)$/.test(program) && /^(exec|dlx)$/.test(args[0]))
    return inCommand(wrapped(args.slice(1)), script);
  if (program === 'trap') return findRemoval(args[0] ?? '');
  if (WRAPPERS.has(program) || PLAIN_WRAPPERS.test(program)) {
    const command = wrapped(args, WRAPPERS.get(program));
    // These two hand their words to a shell, so the command may be one quoted word.
    return /^(parallel|watch)$/.test(program)
      ? findRemoval(command.join(' '))
      : inCommand(command, script);
  }
  const rule = REMOVING_ARGUMENTS.get(program);
  if (rule?.when.test(line) && !rule.unless?.test(line)) return rule.name;
  if (/^(find|fd|fdfind)$/.test(program))
    return firstFound(executedByFind(args), (words) => inCommand(words, script));
}

/** Names the first thing in `text` that removes files, if anything does. */
export function findRemoval(text, powershell = false) {
  const { commands, input } = split(text, powershell);
  const script = { powershell, feedsShell: false };
  const removal = firstFound(commands, (words) => inCommand(words, script));
  if (removal || !script.feedsShell) return removal;
  const printed = commands
    .flatMap((words) => words.slice(1))
    .filter((word) => word.length < text.length);
  return firstFound([...input, ...printed], (piece) => findRemoval(piece));
}
