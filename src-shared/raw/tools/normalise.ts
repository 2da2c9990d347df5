import { isStringList, valueAt, type JsonObject } from '../../json.ts';
import { builtinRules, IN_SECONDS } from './builtins.ts';

/** The field that a built-in tool renames `alias` to before any hook sees it. */
export function realFieldName(identity: string, alias: string): string | undefined {
  const aliases = builtinRules(identity)?.aliases ?? {};
  return Object.keys(aliases).find((field) => aliases[field]?.includes(alias));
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
  const rules = builtinRules(identity);
  if (!rules) return given;
  const normalised: JsonObject = {};
  for (const [field, schema] of Object.entries(rules.schema.properties ?? {})) {
    const name = [field, ...(rules.aliases[field] ?? [])].find(
      (key) => valueAt(given, key) !== undefined,
    );
    if (name === undefined) continue;
    let value = given[name];
    if (schema.type === 'integer' && typeof value === 'string' && /^\d+$/.test(value))
      value = Number(value);
    if (IN_SECONDS.includes(name) && typeof value === 'number') value = Math.round(value * 1000);
    if (field === 'command' && rules.shell && isStringList(value)) value = commandText(value);
    normalised[field] = value;
  }
  const keys = Object.keys(given);
  const unchanged =
    keys.length === Object.keys(normalised).length &&
    keys.every((key) => valueAt(normalised, key) === given[key]);
  return unchanged ? given : normalised;
}
