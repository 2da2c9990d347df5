// The ways in which programs print a value.

/** Shorter text is too likely to occur by chance. */
export const MIN_MASKED_LENGTH = 4;
const MIN_MASKED_PART_LENGTH = 16;

/** What shells, form encoders and HTML write for a character, beyond the numeric escapes. */
const NAMED_ESCAPES: Record<string, string[]> = {
  ' ': ['+'],
  "'": [`'\\''`, `'"'"'`, '&#39;', '&#x27;'],
  '"': ['&quot;'],
  '&': ['&amp;'],
  '<': ['&lt;'],
  '>': ['&gt;'],
};

const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

function numericEscapes(character: string): string[] {
  const bytes = [...Buffer.from(character)];
  const units = character.split('').map((unit) => unit.charCodeAt(0));
  const write = (prefix: string, numbers: number[], radix: number, width: number) => {
    const digits = numbers.map((number) => number.toString(radix).padStart(width, '0'));
    const capitals = digits.map((each) => each.toUpperCase());
    return [prefix + digits.join(prefix), prefix + capitals.join(prefix)];
  };
  return [
    ...write('%', bytes, 16, 2),
    ...write('%25', bytes, 16, 2),
    ...write('\\x', bytes, 16, 2),
    ...write('\\x', units, 16, 2),
    ...write('\\u', units, 16, 4),
    ...write('\\', bytes, 8, 3),
  ];
}

/**
 * Encoders disagree on which characters need escaping, so each character is recognised on its own,
 * in any of these forms.
 */
export function characterForms(character: string): string[] {
  if (/[A-Za-z0-9]/.test(character)) return [character];
  const escaped = [
    character,
    `\\${character}`,
    ...(NAMED_ESCAPES[character] ?? []),
    ...numericEscapes(character),
  ];
  // A reply is JSON, and a hint quotes the reply as JSON again.
  return [...new Set(escaped.flatMap((form) => [form, inJson(form), inJson(inJson(form))]))];
}

/** The base64 digits that depend on the value alone, when `offset` bytes come before it. */
function base64Within(value: string, offset: number): string {
  const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(value)]);
  const digitsFor = (count: number) => (count * 4) / 3;
  const [start, end] = [Math.ceil(digitsFor(offset)), Math.floor(digitsFor(bytes.length))];
  return bytes.toString('base64').slice(start, end);
}

/** The texts that give a value away: itself, its base64, and each of its longer lines. */
export function revealingTexts(value: string): string[] {
  const wholes = [value, value.trim(), Buffer.from(value).toString('base64').replace(/=+$/, '')];
  const parts = [...value.split(/\r?\n/), ...[0, 1, 2].map((at) => base64Within(value, at))];
  return [
    ...new Set([
      ...wholes.filter((text) => text.length >= MIN_MASKED_LENGTH),
      ...parts.filter((text) => text.length >= MIN_MASKED_PART_LENGTH),
    ]),
  ];
}
