import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseConditionPath, valuesReached } from '#shared/raw/condition-path.ts';
import { compileCondition } from '#shared/raw/condition.ts';
import { compileRegex, regexProblem, regexRanges } from '#shared/raw/regex.ts';

const key = fc.constantFrom('a', 'b', 'length', 'constructor', '__proto__');
const steps = (maxLength) =>
  fc.array(fc.record({ key, each: fc.boolean() }), { minLength: 1, maxLength });
const spell = (path) => path.map(({ key, each }) => (each ? `${key}[*]` : key)).join('.');
const scalar = fc.oneof(fc.string(), fc.integer(), fc.boolean());
const { value: json } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(scalar, fc.constantFrom(null, NaN, Infinity)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 5 }).map(Object.fromEntries),
  ),
}));

/** Every scalar in a value, with the one spelling of the path that leads to it. */
function leaves(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => leaves(item, `${path}[*]`));
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([name, item]) => leaves(item, `${path}.${name}`));
  return [null, NaN, Infinity].includes(value) ? [] : [{ path, text: String(value) }];
}

describe('a path', () => {
  test('parses back into its steps, up to 16 of them', () => {
    fc.assert(
      fc.property(steps(20), (path) => {
        expect(parseConditionPath(spell(path))).toEqual(path.length > 16 ? undefined : path);
      }),
    );
    expect(parseConditionPath(Array(16).fill('a').join('.'))).toHaveLength(16);
    expect(parseConditionPath(Array(17).fill('a').join('.'))).toBeUndefined();
  });

  test.each(['', '.', 'a.', '.a', 'a[0]', 'a.0', 'a[*][*]', '[*]', '*', 'a-b', 'é', 'a ', 'a\n'])(
    'is not %j',
    (path) => expect(parseConditionPath(path)).toBeUndefined(),
  );

  test('reaches exactly the own scalars that lie along it', () => {
    fc.assert(
      fc.property(json, steps(3), (value, random) => {
        const all = leaves(value);
        const real = all.flatMap(({ path }) =>
          path.startsWith('.') ? [parseConditionPath(path.slice(1)) ?? random] : [],
        );
        for (const path of [random, ...real]) {
          const expected = all.filter((leaf) => leaf.path === `.${spell(path)}`);
          expect(valuesReached(value, path)).toEqual(expected.map(({ text }) => text));
        }
      }),
      { numRuns: 1000 },
    );
  });
});

describe('a regex', () => {
  const holds = (regex, command) =>
    compileCondition({ source: 'arguments', any: 'command', regex }).holds({
      arguments: { command },
    });

  test.each([
    ['rm', 'confirm it', true],
    ['^rm', 'ls\nrm', false],
    ['(?m)^rm', 'ls\nrm', true],
    ['a.b', 'a\nb', false],
    ['rm$', 'rm\n', false],
    ['(?i)drop', 'DROP', true],
    ['[[:digit:]]\\pL', '1é', true],
    ['\\Q.*\\E', 'abc', false],
    ['^1\\.5$', 1.5, true],
    ['^$', '', true],
    ['.*', null, false],
    ['.*', ['rm'], false],
    ['.*', {}, false],
  ])('%s on %j is %s', (regex, value, expected) => expect(holds(regex, value)).toBe(expected));

  test('that would hang a backtracking engine is answered', () => {
    expect(holds('^(a+)+$', `${'a'.repeat(100_000)}!`)).toBe(false);
  });

  test.each([
    ['push(?! -n)', 'lookahead'],
    ['a(?=b)', 'lookahead'],
    ['(?<!git )rm', 'lookbehind'],
    ['(?<=git )rm', 'lookbehind'],
    ['(a)\\1', 'backreferences'],
    ['(?>a)', 'atomic groups'],
    ['a++', 'possessive'],
    ['\\u0041', '\\u escapes'],
    ['\\cA', '\\c escapes'],
    ['a\\Z', '\\Z anchor'],
    ['(a', 'missing closing )'],
    ['a{1001}', 'repeat count'],
  ])('%s is refused, naming %s', (regex, construct) => {
    expect(regexProblem(regex).message).toContain(construct);
  });

  test('is called valid exactly if it compiles', () => {
    const pieces = [
      ...'ab.|*+?()[]^$\\-',
      '(?i)',
      '(?:',
      '(?P<n>',
      '{2}',
      '{900}',
      '\\pL',
      '\\b',
      '[^\\s\\S]',
    ];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 }), (pattern) => {
        const compiling = expect(() => compileRegex(pattern));
        (regexProblem(pattern) ? compiling : compiling.not).toThrow();
      }),
      { numRuns: 2000 },
    );
  });

  test('tells where it is found', () => {
    expect(regexRanges('rm', '😀 rm; rm')).toEqual([
      [3, 5],
      [7, 9],
    ]);
  });
});
