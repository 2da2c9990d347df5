import { DOWNLOADED, UNKNOWN, type Command } from '../actions.ts';
import { has, valuesOf } from '../options.ts';
import type { Scope } from '../scope.ts';
import type { Program, Programs } from './program.ts';

function textOf(files: string[], { input }: Command, scope: Scope): string {
  const named = files.filter((file) => file !== '-');
  return named.length > 0 ? scope.read(named) : input;
}

/** A program whose output is its input, or some lines of it. */
const passesText = (valued = ''): Program => ({
  valued,
  act: (command, scope) => textOf(command.operands, command, scope),
});

const changed = (text: string) => (text.includes(DOWNLOADED) ? DOWNLOADED : UNKNOWN);

/** The operands after the pattern or script, which is the first unless an option gave it. */
function filesAfterScript(command: Command, scriptOptions: string): string[] {
  return has(command, scriptOptions) ? command.operands : command.operands.slice(1);
}

function grep(command: Command, scope: Scope): string {
  if (has(command, '--files')) return UNKNOWN;
  const files = filesAfterScript(command, '-e --regexp -f --file');
  const included = valuesOf(command, '--include -g --glob').filter((glob) => !glob.startsWith('!'));
  scope.touch('read', [...valuesOf(command, '-f --file'), ...included]);
  return textOf(files, command, scope) || UNKNOWN;
}

function sed(command: Command, scope: Scope): string {
  // BSD's `-i ''` leaves an empty operand.
  const operands = command.operands.filter(Boolean);
  const files = filesAfterScript({ ...command, operands }, '-e --expression -f --file');
  if (has(command, '-i -I --in-place')) scope.touch('write', files);
  return changed(textOf(files, command, scope));
}

function awk(command: Command, scope: Scope): string {
  const files = filesAfterScript(command, '-f --file').filter((word) => !/^\w+=/.test(word));
  if (valuesOf(command, '-i').includes('inplace')) scope.touch('write', files);
  for (const [, text = ''] of command.operands[0]?.matchAll(/\bsystem\( *"([^"]*)"/g) ?? []) {
    scope.startShell('bash', text.endsWith(' ') ? text + UNKNOWN : text);
  }
  return changed(textOf(files, command, scope));
}

function jq(command: Command, scope: Scope): string {
  // `--arg NAME VALUE` leaves its value among the operands, before the filter.
  const values = valuesOf(command, '--arg --argjson').length;
  const words = command.operands.filter((word) => !/^(e|eval|eval-all)$/.test(word));
  const files = words.slice(values + (has(command, '-f --from-file') ? 0 : 1));
  if (command.program === 'yq' && has(command, '-i --inplace')) scope.touch('write', files);
  return changed(textOf(files, command, scope));
}

/** Programs that read text. A pattern or a script among their arguments is not a path. */
export const TEXT_PROGRAMS: Programs = {
  'cat tac nl less more bat uniq': passesText(),
  'head tail': passesText('-n --lines -c --bytes'),
  sort: passesText('-k --key -t --field-separator -S -T'),
  tr: { act: ({ input }) => input },
  'cut paste wc base64 xxd od hexdump strings diff cmp column rev gzip gunzip zcat': {
    valued: '--exclude',
    act: (command, scope) => changed(textOf(command.operands, command, scope)),
  },
  'grep egrep fgrep zgrep rg ag ack': {
    valued: `-e --regexp -f --file -A -B -C -m -d -D --include --exclude --exclude-dir -g --glob
      -t --type --max-count --context --ignore`,
    act: grep,
  },
  'sed gsed': { valued: '-e --expression -f --file', act: sed },
  'awk gawk mawk': { valued: '-F -v -f --file -i', act: awk },
  'jq yq': { valued: '--arg --argjson --indent', act: jq },
  'man help info tldr pgrep pkill logger': { act: () => {} },
};
