import { Command, CommanderError } from 'commander';
import { describeError, errorCode } from '#main/files/describe-error.ts';
import { version } from '../../../package.json';
import { addAppCommands } from './commands/app.ts';
import { addBenchCommands } from './commands/bench.ts';
import { addConfigCommands } from './commands/config.ts';
import { addHookCommands } from './commands/hooks.ts';
import { addRunCommands } from './commands/run.ts';
import { addEditorCommands } from './commands/editor.ts';
import { addPackageCommands } from './commands/packages.ts';
import { addReceiptCommands } from './commands/receipts.ts';
import { formatJson, paint, print } from './terminal.ts';

function buildProgram(): Command {
  const program = new Command('hookbench')
    .description('Write, order, test and review hooks for Raw. With no command, opens the app.')
    // Without this, `package export --version 1.0.0` would print our own version.
    .enablePositionalOptions()
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', '\nExample:\n  hookbench check --agent coder');
  addAppCommands(program);
  addHookCommands(program);
  addEditorCommands(program);
  addConfigCommands(program);
  addRunCommands(program);
  addBenchCommands(program);
  addReceiptCommands(program);
  addPackageCommands(program);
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

buildProgram()
  .parseAsync(opensApp ? ['open', ...words] : words, { from: 'user' })
  .catch(fail);
