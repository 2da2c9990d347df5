import { DOWNLOADED, UNKNOWN, UNKNOWN_LIST } from '../actions.ts';
import type { Scope } from '../scope.ts';

export type CodeLanguage = 'python' | 'javascript' | 'perl' | 'ruby' | 'php' | 'dotnet';

/** One call in the code: its name, the text of its arguments, and the strings among them. */
interface CodeCall {
  name: string;
  text: string;
  strings: string[];
}

const MAX_ARGUMENT_LENGTH = 2000;
const QUOTED = String.raw`"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const BACKTICKS = String.raw`\x60[^\x60]*\x60`;
const DELIMITED = String.raw`\([^)]*\)|\{[^}]*\}|\[[^\]]*\]|/[^/]*/`;
const HASH_COMMENT = String.raw`(?<![$\w])#.*`;
const NO_OPERATOR = '(?!)';
/** `operator` is a way to quote without quotation marks, such as Perl's `q` in `q(text)`. */
const tokensOf = (comment: string, operator = NO_OPERATOR) =>
  new RegExp(`(${QUOTED})|(${BACKTICKS})|(${operator})(${DELIMITED})|${comment}`, 'g');
const PLAIN_TOKENS = tokensOf(HASH_COMMENT);
const TOKENS: Partial<Record<CodeLanguage, RegExp>> = {
  javascript: tokensOf(String.raw`//.*|/\*[^]*?\*/`),
  perl: tokensOf(HASH_COMMENT, String.raw`(?<![$@%\w])q[qwx]?`),
  ruby: tokensOf(HASH_COMMENT, '%[qQwWx]'),
};

/** Stands in the code for the string with that number. */
const STRING_REFERENCE = /§(\d+)§/g;
const HOME = /\bhome(dir)?\(\)|Dir\.home|(ENV|env|environ)\W{1,2}HOME\b/;
const TEMP = /mkdtemp|gettempdir|tmpdir|tempdir/i;
const LISTS_FILES = /glob|listdir|iterdir|readdir|scandir|os\.walk|Dir\[|<[^<>]*\*/i;
const RUNS_DOWNLOAD = /\b(exec|eval)\b.{0,80}(urlopen|requests\.get|URI\.open)/;

const REMOVES_TREE = /^(rmtree|remove_tree|rm_rf?|remove_dir|remove_entry\w*|rimraf\w*)$/;
const REMOVES = /^(unlink(Sync)?|rm(Sync|_f)?|rmdir(Sync)?|remove(Sync)?|[dD]elete)$/;
/** Lists and maps have `remove` and `delete` too. */
const FILE_MODULE = /(\bos|\bos§?\)|File|FileUtils|Directory|Deno)\W{1,3}$/;
const WRITES = /^(write_?(File|Text|Bytes|All)\w*|append_?(File|All)\w*|file_put_contents)$/i;
const READS =
  /^(f?open(Sync)?|(bin)?read\w*|foreach|createReadStream|file_get_contents|copy\w*|cp(Sync)?|dotenv_values)$/i;
const STARTS =
  /^(system|[pP]open3?|exec(File)?(Sync)?|spawn(Sync)?|run|call|check_(call|output)|get(status)?output|shell_exec|passthru)$/;

function unquote(literal: string): string {
  const quotes = /^("""|''')/.test(literal) ? 3 : 1;
  const body = literal.slice(quotes, -quotes);
  return body.replace(/\\([n'"\\])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped));
}

/** The code with its comments dropped and each string replaced by a reference. */
function separateStrings(source: string, language: CodeLanguage) {
  const strings: string[] = [];
  const refer = (text: string) => `§${strings.push(text) - 1}§`;
  const code = source.replace(
    TOKENS[language] ?? PLAIN_TOKENS,
    (_, quoted?: string, backticked?: string, operator = '', delimited?: string) => {
      if (quoted !== undefined) return refer(unquote(quoted));
      const text = (backticked ?? delimited)?.slice(1, -1);
      if (text === undefined) return '';
      if (/w$/i.test(operator)) return text.trim().split(/\s+/).map(refer).join(',');
      const isCommand = backticked ? language !== 'javascript' : operator.endsWith('x');
      return isCommand ? `system(${refer(text)})` : refer(text);
    },
  );
  return { code, strings };
}

/** From a call's name to its closing bracket or, for a call without brackets, the statement's end. */
function argumentText(code: string, start: number): string {
  const rest = code.slice(start, start + MAX_ARGUMENT_LENGTH).trimStart();
  if (!rest.startsWith('(')) return /^[^;\n]*/.exec(rest)?.[0] ?? '';
  let depth = 0;
  for (const { 0: bracket, index } of rest.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth === 0) return rest.slice(1, index);
  }
  return rest.slice(1);
}

/** In `Path('x').unlink()` and `p.unlink()`, the path comes before the call. */
function pathObjectIn(before: string, values: Map<string, string>): string | undefined {
  const named = values.get(/(\w+)\.$/.exec(before)?.[1] ?? '');
  if (named?.includes('Path')) return named;
  return /.*(Path[.(][^;\n=]*\))\.$/.exec(before)?.[1];
}

function callsIn(source: string, language: CodeLanguage): { calls: CodeCall[]; code: string } {
  const { code, strings } = separateStrings(source, language);
  const assignments = code.matchAll(/\b(\w+) ?= ?([^=;\n][^;\n]{0,200})/g);
  const values = new Map([...assignments].map(([, name = '', value = '']) => [name, value]));
  const calls: CodeCall[] = [];
  for (const { 0: name, index } of code.matchAll(
    /\b[A-Za-z_]\w*(?= ?[(§<$@]| (glob|my|[A-Z]+)\b)/g,
  )) {
    const before = code.slice(Math.max(0, index - 120), index);
    if (/^(remove|delete)$/i.test(name) && !FILE_MODULE.test(before)) continue;
    if (![REMOVES_TREE, REMOVES, WRITES, READS, STARTS].some((kind) => kind.test(name))) continue;
    // In JavaScript a regex has `exec` too.
    if (name === 'exec' && language === 'javascript' && !source.includes('child_process')) continue;
    const receiver = pathObjectIn(before, values);
    const given = receiver ?? argumentText(code, index + name.length);
    const text = given.replace(/^\$?(\w+)(?=,|$)/, (word, id: string) => values.get(id) ?? word);
    const found = [...text.matchAll(STRING_REFERENCE)];
    calls.push({ name, text, strings: found.map(([, number]) => strings[Number(number)] ?? '') });
  }
  return { calls, code };
}

/** The path that a call's first argument names. */
function pathOf({ text, strings }: CodeCall, code: string): string {
  if (TEMP.test(text)) return `/tmp/${UNKNOWN}`;
  const parts = /join\(|§ ?\//.test(text) ? strings : strings.slice(0, 1);
  const path = parts.join('/').replace(/\$?\{\w+\}/g, UNKNOWN);
  if (HOME.test(text)) return `~/${path}`;
  return path || (LISTS_FILES.test(code) ? UNKNOWN_LIST : UNKNOWN);
}

function noteCall(call: CodeCall, code: string, scope: Scope): void {
  const { name, text, strings } = call;
  if (STARTS.test(name)) {
    const isList = /^\s*\[|^[\s*]*§\d+§\s*,\s*[[§]/.test(text);
    if (isList) scope.start(strings);
    else if (strings[0] !== undefined) scope.startShell('bash', strings[0]);
    return;
  }
  const path = pathOf(call, code);
  if (REMOVES_TREE.test(name) || REMOVES.test(name)) {
    const recursive = REMOVES_TREE.test(name) || /recursive\W+true|\$true/.test(text);
    scope.touch('delete', [path], { recursive });
    return;
  }
  // Perl's `open` has the mode before the path, or joined to it.
  const opened = strings.map((string) => string.replace(/^[<>+\s]+/, ''));
  const opensToWrite = /open/.test(name) && strings.some((mode) => /^([wax][b+]*$|>)/.test(mode));
  const paths = /^[<>]/.test(strings[0] ?? '') ? opened : [path];
  scope.touch(WRITES.test(name) || opensToWrite ? 'write' : 'read', paths);
}

/** Notes the plain removals, reads, writes and shell calls in code that is given inline. */
export function readCode(source: string, language: CodeLanguage, scope: Scope): void {
  const { calls, code } = callsIn(source, language);
  if (code.trimStart().startsWith(DOWNLOADED) || RUNS_DOWNLOAD.test(code)) scope.runDownload();
  for (const call of calls) noteCall(call, code, scope);
}
