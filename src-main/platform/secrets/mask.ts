import { isObject } from '#shared/json.ts';
import { mapStrings } from '#shared/map-strings.ts';

export type Mask = (text: string) => string;

/** Values by name. */
export type SecretValues = Map<string, string>;

/** Shorter text is too likely to occur by chance. */
export const MIN_MASKED_LENGTH = 4;
const MIN_MASKED_LINE_LENGTH = 16;
const MIN_MASKED_START_LENGTH = 6;

/** Where text from hooks, users and history is kept. A secret such as `deny` must leave verdicts alone. */
const FREE_TEXT = new Set([
  ...['arguments', 'raw_arguments', 'effects', 'result', 'input', 'text', 'summary', 'title'],
  ...['stdin', 'stdout', 'stderr', 'message', 'reason', 'keepGoing', 'why', 'refused', 'files'],
]);

/** The value as scripts tend to print it: plain, in JSON, in a URL, in base64, or line by line. */
function spellings(value: string): string[] {
  const lines = value.split(/\r?\n/).filter((line) => line.length >= MIN_MASKED_LINE_LENGTH);
  const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
  return [
    value,
    value.trim(),
    inJson(value),
    // A hint quotes output that may be JSON already.
    inJson(inJson(value)),
    encodeURIComponent(value),
    Buffer.from(value).toString('base64').replace(/=+$/, ''),
    ...lines,
  ].filter((spelling) => spelling.length >= MIN_MASKED_LENGTH);
}

/** Hides the start of a value at the end of text that was shortened. */
function maskCutOff(text: string, names: Map<string, string>): string {
  for (const [spelling, name] of names) {
    const last = text.length - MIN_MASKED_START_LENGTH;
    for (let at = Math.max(0, text.length - spelling.length); at <= last; at++) {
      if (spelling.startsWith(text.slice(at))) return `${text.slice(0, at)}[secret ${name}]`;
    }
  }
  return text;
}

/** Replaces each value with `[secret NAME]`, also one that `…` cuts off. */
export function createMask(values: SecretValues): Mask {
  const names = new Map(
    [...values].flatMap(([name, value]) => spellings(value).map((text) => [text, name] as const)),
  );
  if (names.size === 0) return (text) => text;
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const literals = longestFirst.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(literals.join('|'), 'g');
  return (text) =>
    text
      .replace(pattern, (found) => `[secret ${names.get(found)}]`)
      .split('…')
      .map((part, index, parts) => (index < parts.length - 1 ? maskCutOff(part, names) : part))
      .join('…');
}

/** Makes the function that copies a trace, receipt or case with its free text masked. */
export function dataMask(values: SecretValues): <Data>(data: Data) => Data {
  if (values.size === 0) return (data) => data;
  const mask = createMask(values);
  return function walk<Data>(data: Data): Data {
    if (Array.isArray(data)) return data.map(walk) as Data;
    if (!isObject(data)) return data;
    const entries = Object.entries(data).map(([key, value]) => [
      key,
      FREE_TEXT.has(key) ? mapStrings(value, mask) : walk(value),
    ]);
    return Object.fromEntries(entries) as Data;
  };
}
