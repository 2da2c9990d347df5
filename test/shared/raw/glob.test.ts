import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileGlob } from '#shared/raw/glob.ts';

const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
const LITERALS = [...'ab/.{}[]!|\\^$+(),\n😀'];

function definition(pattern, identity) {
  const [head, ...rest] = pattern;
  if (head === undefined) return identity.length === 0;
  if (head === '*')
    return (
      definition(rest, identity) || (identity.length > 0 && definition(pattern, identity.slice(1)))
    );
  return (
    identity.length > 0 &&
    (head === '?' || head === identity[0]) &&
    definition(rest, identity.slice(1))
  );
}

test('agrees with the definition of * and ?, however often it is asked', () => {
  fc.assert(
    fc.property(text(...'ab/**?'), fc.array(text(...'ab/*')), (pattern, identities) => {
      const covers = compileGlob(pattern);
      for (const identity of [...identities, ...identities])
        expect(covers(identity)).toBe(definition([...pattern], [...identity]));
    }),
    { numRuns: 1000 },
  );
});

test('every other character stands for itself', () => {
  fc.assert(
    fc.property(text(...LITERALS), text(...LITERALS), (pattern, identity) => {
      expect(compileGlob(`${pattern}*`)(identity)).toBe(identity.startsWith(pattern));
      expect(compileGlob(`*${pattern}?`)(`${identity}${pattern}😀`)).toBe(true);
      expect(compileGlob(pattern)(identity)).toBe(pattern === identity);
    }),
    { numRuns: 500 },
  );
});

test('no pattern covers every tool', () => {
  expect(compileGlob(undefined)('mcp/git/push')).toBe(true);
});

test('a pattern that makes a backtracking matcher hang is answered', () => {
  expect(compileGlob(`${'*a'.repeat(127)}b`)('a'.repeat(5000))).toBe(false);
});
