import type { UnplacedFinding } from '#shared/hooks/place-findings.ts';
import { quote } from '#shared/text.ts';
import type { HookFiles } from './hook-files.ts';

/** The finding for a `command` that was written as a line for a shell; undefined if it is one word. */
export function splitCommand(
  command: string,
  args: string[],
  files: HookFiles,
): UnplacedFinding | undefined {
  const words = [...command.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
    ([word, double, single]) => double ?? single ?? word,
  );
  if (words.length < 2) return undefined;
  const finding = {
    severity: 'error' as const,
    code: 'command_has_arguments',
    at: ['command'],
    message: `There is no shell, so ${quote(command)} is taken as the name of one program.`,
  };
  if (/[|&;<>`$]/.test(command))
    return {
      ...finding,
      fix: 'Put the line in a script, and run that with "command": "sh", "args": ["./run.sh"].',
    };
  const [program, ...rest] = words.map((word) => (files.entries.has(word) ? `./${word}` : word));
  const alreadyInArgs = rest.every((word, index) => word === args[index]);
  const allArgs = alreadyInArgs ? args : [...rest, ...args];
  return {
    ...finding,
    fix: `Split it into "command": ${quote(program)}, "args": ${quote(allArgs, 200)}.`,
    action: {
      kind: 'edit-manifest',
      edits: [
        { path: ['command'], value: program },
        { path: ['args'], value: allArgs },
      ],
    },
  };
}
