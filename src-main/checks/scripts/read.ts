import { compileFunction } from 'node:vm';
import { noFacts, type Facts, type Language, type Source } from './facts.ts';

/** Each parser is loaded when a script first needs it. */
const READERS: Record<Language, () => Promise<{ read(source: Source): Facts }>> = {
  javascript: () => import('./readers/javascript.ts'),
  python: () => import('./readers/python.ts'),
  shell: () => import('./readers/shell.ts'),
};

const MOST_REMEMBERED_CHARACTERS = 8 * 1024 * 1024;
const LARGEST_HANDWRITTEN = 128 * 1024;
const LONGEST_HANDWRITTEN_LINE = 2000;
const GENERATED_HEADER = /@generated|\b(generated|bundled) (by|from)\b|do not edit/i;
const BUNDLER_MARK =
  /^(var __(commonJS|toESM|defProp)\b|\/\/#region \S+\.[cm]?[jt]s$|\/\/# sourceMappingURL=)|__webpack_require__/m;

export function isGenerated(text: string): boolean {
  return (
    text.length > LARGEST_HANDWRITTEN ||
    GENERATED_HEADER.test(text.slice(0, 300)) ||
    BUNDLER_MARK.test(text) ||
    text.split('\n').some((line) => line.length > LONGEST_HANDWRITTEN_LINE)
  );
}

/** V8 vouches for a large bundle many times faster than acorn can. Compiling runs nothing. */
function compiles({ language, moduleType, text }: Source): boolean {
  if (language !== 'javascript' || moduleType === 'module') return false;
  try {
    compileFunction(text);
    return true;
  } catch {
    return false;
  }
}

async function readAfresh(source: Source): Promise<Facts> {
  if (source.isGenerated && compiles(source)) return noFacts();
  const { read } = await READERS[source.language]();
  try {
    return read(source);
  } catch (error) {
    if (error instanceof RangeError) return { ...noFacts(), unread: 'it is nested too deeply' };
    throw error;
  }
}

const remembered = new Map<string, Promise<Facts>>();
let rememberedCharacters = 0;

/** A script's facts. Identical scripts, as in copies of one template, are parsed once. */
export function readFacts(source: Source): Promise<Facts> {
  const key = [source.language, source.moduleType, source.file, source.entry, source.text].join(
    '\0',
  );
  const known = remembered.get(key);
  if (known) return known;
  if (rememberedCharacters > MOST_REMEMBERED_CHARACTERS) {
    remembered.clear();
    rememberedCharacters = 0;
  }
  const facts = readAfresh(source);
  remembered.set(key, facts);
  rememberedCharacters += key.length;
  return facts;
}
