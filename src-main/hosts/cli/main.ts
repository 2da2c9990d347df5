import { Command, CommanderError } from 'commander';
import { describeError, errorCode } from '#main/platform/files/describe-error.ts';
import { version } from '../../../package.json';
import { formatJson, paint, print } from './terminal.ts';

const COMMAND_SETS = [
  async () => (await import('./commands/hooks.ts')).addHookCommands,
  async () => (await import('./commands/editor.ts')).addEditorCommands,
  async () => (await import('./commands/config.ts')).addConfigCommands,
  async () => (await import('./commands/run.ts')).addRunCommands,
  async () => (await import('./commands/app.ts')).addAppCommands,
  async () => (await import('./commands/bench.ts')).addBenchCommands,
  async () => (await import('./commands/receipts.ts')).addReceiptCommands,
  async () => (await import('./commands/packages.ts')).addPackageCommands,
];

/** Loads commands only as far as the one that is wanted. Help, and a mistyped word, get them all. */
async function buildProgram(wanted: string | undefined): Promise<Command> {
  const program = new Command('hookbench')
    .description('Write, order, test and review hooks for Raw. With no command, opens the app.')
    // Without this, `package export --version 1.0.0` would print our own version.
    .enablePositionalOptions()
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', '\nExample:\n  hookbench check --agent coder');
  for (const load of COMMAND_SETS) {
    (await load())(program);
    if (program.commands.some((command) => command.name() === wanted)) break;
  }
  return program;
}

function describeUsageError({ code, message }: CommanderError) {
  const problem = code === 'commander.help' ? 'Name one of the commands above.' : message;
  return { code: 'usage', message: problem.replace(/^error: /, '').replaceAll('\n', ' ') };
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const { code, message } =
    error instanceof CommanderError ? describeUsageError(error) : describeError(error);
  process.exitCode = 1;
  if (process.argv.includes('--json'))
    process.stdout.write(`${formatJson({ error: { code, message } })}\n`);
  else print(process.stderr, [[paint('red', 'error: '), message]]);
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

// A default command in commander would also swallow a mistyped one, and its "did you mean".
const words = process.argv.slice(2);
const opensApp = words.every((word, index) =>
  word.startsWith('-')
    ? /^--(config|port|no-open|json)(=|$)/.test(word)
    : /^--(config|port)$/.test(words[index - 1] ?? ''),
);
const line = opensApp ? ['open', ...words] : words;

buildProgram(line[0])
  .then((program) => program.parseAsync(line, { from: 'user' }))
  .catch(fail);
