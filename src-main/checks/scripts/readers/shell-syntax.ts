import type { ParsedScript, SyntaxNode } from 'unbash';
import type { SyntaxFault } from '../facts.ts';

const BASH_COMMANDS = /^(source|declare|shopt|mapfile|readarray|let|pushd|popd)$/;

/** The name of a construct that bash has and a POSIX shell lacks. */
export function bashOnly(node: SyntaxNode, text: string): string | undefined {
  switch (node.type) {
    case 'TestCommand':
      return '[[ … ]]';
    case 'ArithmeticCommand':
    case 'ArithmeticFor':
      return '(( … ))';
    case 'HereString':
      return '<<<';
    case 'ArrayValue':
      return 'An array';
    case 'ProcessSubstitution':
      return `${node.operator}( … )`;
    case 'Function':
      return text.startsWith('function ', node.pos) ? 'The word "function"' : undefined;
    case 'Redirect':
      return node.operator.startsWith('&') ? node.operator : undefined;
    case 'ParameterExpansion': {
      const isBash = /^(Replace|Slice|CaseModification)$/.test(node.operation?.type ?? '');
      return isBash || node.index ? node.text : undefined;
    }
    case 'Command': {
      const name = node.name?.text ?? '';
      const has = (word: string) => node.args.some((each) => each.text === word);
      if (name === 'set' && has('pipefail')) return 'set -o pipefail';
      if ((name === '[' || name === 'test') && has('==')) return '== in a test';
      return BASH_COMMANDS.test(name) ? name : undefined;
    }
    default:
      return undefined;
  }
}

/** A shell reads one command at a time, so what follows an `exit` or `exec` may be anything. */
export function shellSyntaxFault({ errors, commands }: ParsedScript): SyntaxFault | undefined {
  const [error] = errors ?? [];
  if (!error) return undefined;
  const hasLeft = commands.some(({ command, end }) => {
    if (end >= error.pos || command.type !== 'Command') return false;
    const name = command.name?.value;
    return name === 'exit' || (name === 'exec' && command.args.length > 0);
  });
  if (hasLeft) return undefined;
  const cause = error.message.replace(/^./, (first) => first.toUpperCase());
  return { offset: error.pos, cause, isCertain: !/nest|depth/.test(error.message) };
}
