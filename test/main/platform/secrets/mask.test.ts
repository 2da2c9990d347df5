import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMask, dataMask } from '#main/platform/secrets/mask.ts';

const maskOf = (values) => createMask(new Map(Object.entries(values)));

test('masks a value as scripts print it', () => {
  const value = 'p"ss/wörd+(1)';
  const printed = [value, JSON.stringify(value), encodeURIComponent(value), btoa('x')];
  expect(printed.map(maskOf({ TOKEN: value }))).toEqual([
    '[secret TOKEN]',
    '"[secret TOKEN]"',
    '[secret TOKEN]',
    'eA==',
  ]);
  expect(maskOf({ TOKEN: 'hunter22' })(btoa('hunter22'))).toBe('[secret TOKEN]=');
});

test('masks the longer of two values that share a start', () => {
  expect(maskOf({ A: 'abcd', B: 'abcdefgh' })('abcdefgh abcd')).toBe('[secret B] [secret A]');
});

test('masks single lines of a key', () => {
  const mask = maskOf({ KEY: 'the-first-long-line\nthe-second-long-line\n' });
  expect(mask('> the-second-long-line')).toBe('> [secret KEY]');
});

test('no value survives, whatever it holds', () => {
  fc.assert(
    fc.property(fc.string(), fc.string({ unit: 'grapheme' }), (around, tail) => {
      const value = `§§§§${tail}`;
      expect(maskOf({ T: value })(around + value + around)).not.toContain(value);
    }),
    { seed: 1 },
  );
});

test('masks a value that a shortened text cuts off', () => {
  const mask = maskOf({ T: 'tok_123456789' });
  expect(mask('said "tok_1234…" and tok…')).toBe('said "[secret T]…" and tok…');
});

test('masks the free text of a trace, and leaves its structure alone', () => {
  const mask = dataMask(new Map([['T', 'deny']]));
  const trace = (word) => ({
    verdict: 'deny',
    request: { tool: { arguments: { list: [word, 1] } } },
    steps: [{ id: 'local/deny', run: { stdout: word } }],
  });
  expect(mask(trace('deny'))).toEqual(trace('[secret T]'));
});
