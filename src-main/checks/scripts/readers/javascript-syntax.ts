import { parse, type Program } from 'acorn';
import type { Facts, Source } from '../facts.ts';

type ParseError = SyntaxError & { pos: number };
type Parsed = { program: Program } | Pick<Facts, 'syntaxFault' | 'unread'>;

/** Proposals, and one withdrawn form, that some Node accepts or soon may, and acorn does not. */
const UNKNOWN_SYNTAX =
  /(^|\s)@[\w(]|\bimport[\s.]+(source|defer)\b|\baccessor\s|\|>|\bassert\s*\{|[=(]\s*(do\s*\{|throw\b)/;
/** The errors that new syntax would cause, unless they are at a token that ends something. */
const OPEN_ENDED = /^(Unexpected (token|character)|Invalid regular expression)/;

function parseAs(text: string, sourceType: 'module' | 'commonjs'): Program | ParseError {
  try {
    return parse(text, { ecmaVersion: 'latest', sourceType });
  } catch (error) {
    if (error instanceof SyntaxError) return error as ParseError;
    throw error;
  }
}

/** Where nothing says which kind of file it is, Node tries CommonJS and then a module. */
export function parseJavaScript({ text, moduleType }: Source): Parsed {
  const errors: ParseError[] = [];
  for (const type of moduleType ? [moduleType] : (['commonjs', 'module'] as const)) {
    const result = parseAs(text, type);
    if (!(result instanceof SyntaxError)) return { program: result };
    errors.push(result);
  }
  const { pos, message } = errors.reduce((best, each) => (each.pos > best.pos ? each : best));
  if (message.startsWith('Not enough stack')) return { unread: 'it is nested too deeply' };
  const isOpenEnded = OPEN_ENDED.test(message) && !/^[;,)\]}]?$/.test(text.charAt(pos));
  const nearby = text.slice(Math.max(0, pos - 20), pos + 20);
  if (UNKNOWN_SYNTAX.test(nearby) && (isOpenEnded || /\bimport\./.test(nearby)))
    return { unread: 'it has syntax that the parser does not know' };
  const cause = message
    .replace(/ \(\d+:\d+\)$/, '')
    .replace(/only with 'sourceType: module'/, 'only in a module, such as an .mjs file');
  return { syntaxFault: { offset: pos, cause, isCertain: !isOpenEnded } };
}
