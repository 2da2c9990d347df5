import type { Command } from 'commander';
import { DEFAULT_TEMPLATE, TEMPLATES } from '#shared/editor/templates.ts';
import { command, runCommand } from '../command.ts';
import { paint, table } from '../terminal.ts';

export function addCommands(program: Command): void {
  const choices = TEMPLATES.map(({ id, title }) => `  ${id.padEnd(20)}${title}`).join('\n');
  command(program, 'new <id>', 'Create a hook from a template', 'new local/guard --template guard')
    .option('--template <name>', 'what to start from', DEFAULT_TEMPLATE)
    .addHelpText('after', `\nTemplates:\n${choices}`)
    .action((id: string, { template }: { template: string }, source: Command) =>
      runCommand(source, async ({ call }) => {
        const made = await call('editor.create', { id, template });
        const about = TEMPLATES.filter((each) => each.id === template).flatMap(
          ({ summary, needs, misses, rule }) => [
            ['Does', summary],
            ['Needs', needs],
            ['Misses', misses],
            ...(rule ? [['Or a rule', `${rule.when} ${JSON.stringify(rule.entry)}`]] : []),
          ],
        );
        return {
          json: { ...made, template },
          lines: [
            [paint('green', 'Created '), `${id} in ${made.folder}`],
            ...table(about, '  '),
            ...made.notes.map((note) => paint('yellow', note)),
            `It runs once an agent lists it: hookbench attach ${id} --agent NAME`,
          ],
        };
      }),
    );
}
