import { RE2JS } from 're2js';

/** One instruction of re2js's compiled program. */
interface Instruction {
  op: number;
  out: number;
  arg: number;
  runes: ArrayLike<number>;
  matchRune(rune: number): boolean;
}

const OP = { alt: 1, altMatch: 2, fail: 5, match: 6, rune: 8, anyRune: 10 };
const READABLE = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890 /.-_'];
const MAX_STEPS = 20_000;
const MAX_EXAMPLES = 20;

function characterFor(instruction: Instruction): string {
  if (instruction.op >= OP.anyRune) return 'a';
  const readable = READABLE.find((character) => instruction.matchRune(character.charCodeAt(0)));
  return readable ?? String.fromCodePoint(instruction.runes[0] ?? 0);
}

/**
 * Texts in which a valid regex is found, shortest first, for proposing a matching call. The walk ignores
 * anchors and word boundaries, so each candidate is tested with the regex itself.
 */
export function regexExamples(source: string): string[] {
  const examples = new Set<string>();
  const regex = RE2JS.compile(source);
  const program: { inst: Instruction[]; start: number } = regex.re2().prog;
  const paths = [{ at: program.start, text: '', forks: [] as number[] }];
  for (let steps = 0; steps < MAX_STEPS && examples.size < MAX_EXAMPLES; steps++) {
    const path = paths.pop();
    if (!path) break;
    const { at, text, forks } = path;
    const instruction = program.inst[at];
    if (!instruction || instruction.op === OP.fail) continue;
    const { op, out, arg } = instruction;
    if (op === OP.match) {
      const found = [text, `${text}a`, `a${text}`].find((each) => each && regex.test(each));
      if (found) examples.add(found);
    } else if (op === OP.alt || op === OP.altMatch) {
      // The pattern's own first choice comes first, and a loop is left after one round.
      const visits = forks.filter((fork) => fork === at).length;
      if (visits > 1) continue;
      const choices = visits === 0 ? [arg, out] : [out, arg];
      paths.push(...choices.map((next) => ({ at: next, text, forks: [...forks, at] })));
    } else {
      paths.push({ at: out, text: op >= OP.rune ? text + characterFor(instruction) : text, forks });
    }
  }
  return [...examples].sort((a, b) => a.length - b.length);
}
