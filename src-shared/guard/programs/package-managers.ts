import type { Command } from '../actions.ts';
import { readCode } from '../languages/one-liners.ts';
import { names, parseArguments, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import { readsAnyOf, type Program, type Programs } from './program.ts';

const RUNNER_OPTIONS = `-p --package -c --call --from --with --python -n --name --project --spec
  --group --extra --directory --env-file -w --workspace`;

/** `npx` and its like: options, then a command. */
function runPackage(args: string[], command: Command, scope: Scope): string {
  const parsed = {
    ...command,
    ...parseArguments(args, { valued: RUNNER_OPTIONS, optionsFirst: true }),
  };
  scope.touch('read', valuesOf(parsed, '--env-file'));
  const [text] = valuesOf(parsed, '-c --call');
  if (text !== undefined) return scope.startShell('bash', text);
  const [name = '', ...rest] = parsed.operands;
  return scope.start([name, ...(rest[0] === '--' ? rest.slice(1) : rest)], command.input);
}

/** Programs that Yarn and pnpm start by their name alone, and that have rules. */
const KNOWN_BINARIES = 'rimraf shx del-cli lerna changeset vsce cdk';

/** `verbs` lists the subcommands that start a program. */
function packageManager(verbs: string, valued = ''): Program {
  return {
    valued,
    act: (command, scope) => {
      const { args, operands, input } = command;
      const [verb = ''] = operands;
      const rest = args.slice(args.indexOf(verb) + 1);
      if (names(verbs).includes(verb)) return runPackage(rest, command, scope);
      if (names(KNOWN_BINARIES).includes(verb)) return scope.start([verb, ...rest], input);
      for (const code of valuesOf(command, '-e --eval')) readCode(code, 'javascript', scope);
      return readsAnyOf(args, scope);
    },
  };
}

export const PACKAGE_MANAGERS: Programs = {
  'npx pnpx bunx uvx shx': {
    optionsFirst: true,
    valued: RUNNER_OPTIONS,
    act: (command, scope) => runPackage(command.args, command, scope),
  },
  npm: packageManager(
    'exec x',
    '-w --workspace --prefix -C --registry --tag --access --otp --loglevel --userconfig --cache',
  ),
  pnpm: packageManager('exec dlx', '-F --filter -C --dir --registry --tag --reporter --loglevel'),
  yarn: packageManager('exec dlx', '--cwd --registry'),
  bun: packageManager('x', '-e --eval --cwd --filter'),
  'uv poetry pipenv pdm hatch pipx conda mamba': packageManager(
    'run',
    '-C --directory --project -p -r --repository',
  ),
  'bundle composer': packageManager('exec'),
  cargo: { valued: '-C -Z --config --color --manifest-path -p --package' },
  'venv virtualenv': { act: () => '' },
};
