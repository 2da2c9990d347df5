import { isStringList, valueAt, type JsonObject } from '../../json.ts';
import { builtinTool, isShellTool } from './builtins.ts';

type Aliases = Record<string, string[]>;

const COMMON: Aliases = {
  path: ['file_path', 'filePath', 'absolute_path'],
  workdir: ['cwd', 'dir_path', 'directory'],
  run_in_background: ['is_background', 'background'],
  offset: ['start_line'],
  limit: ['max_lines', 'lines'],
  content: ['file_text', 'text', 'contents'],
  old_string: ['old_str', 'oldString', 'old_text'],
  new_string: ['new_str', 'newString', 'new_text'],
  replace_all: ['replaceAll'],
  patch: ['input'],
};
const IN_SECONDS = ['timeout_s', 'timeout_seconds'];
const SHELL: Aliases = {
  ...COMMON,
  command: ['cmd', 'script'],
  timeout: ['timeout_ms', ...IN_SECONDS],
};
const PROCESS: Aliases = { timeout: ['timeout_ms'], id: ['process_id', 'shell_id', 'bash_id'] };

function aliasesOf(identity: string): Aliases {
  if (isShellTool(identity)) return SHELL;
  return identity === 'builtin/process' ? PROCESS : COMMON;
}

function fieldsOf(identity: string): JsonObject | undefined {
  return builtinTool(identity)?.inputSchema?.properties as JsonObject | undefined;
}

/** The field that a built-in tool renames `alias` to before any hook sees it. */
export function realFieldName(identity: string, alias: string): string | undefined {
  return Object.keys(fieldsOf(identity) ?? {}).find((field) =>
    aliasesOf(identity)[field]?.includes(alias),
  );
}

function commandText(words: string[]): string {
  const [program = '', flag = '', script] = words;
  const isShell = /(^|[\\/])((ba|z|da)?sh|pwsh|powershell)(\.exe)?$/i.test(program);
  if (words.length === 3 && script !== undefined && isShell && /^-(l?c|command)$/i.test(flag))
    return script;
  const quoted = (word: string) =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map(quoted).join(' ');
}

/** A built-in tool's arguments as hooks see them. Other tools' pass unchanged. */
export function normaliseArguments(identity: string, given: JsonObject): JsonObject {
  const fields = fieldsOf(identity);
  if (!fields) return given;
  const aliases = aliasesOf(identity);
  const normalised: JsonObject = {};
  for (const [field, schema] of Object.entries(fields)) {
    const name = [field, ...(aliases[field] ?? [])].find(
      (key) => valueAt(given, key) !== undefined,
    );
    if (name === undefined) continue;
    let value = given[name];
    if (valueAt(schema, 'type') === 'integer' && typeof value === 'string' && /^\d+$/.test(value))
      value = Number(value);
    if (IN_SECONDS.includes(name) && typeof value === 'number') value = Math.round(value * 1000);
    if (field === 'command' && isShellTool(identity) && isStringList(value))
      value = commandText(value);
    normalised[field] = value;
  }
  const keys = Object.keys(given);
  const unchanged =
    keys.length === Object.keys(normalised).length &&
    keys.every((key) => valueAt(normalised, key) === given[key]);
  return unchanged ? given : normalised;
}
