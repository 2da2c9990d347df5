import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMask } from '#main/secrets/mask.ts';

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
  );
});
