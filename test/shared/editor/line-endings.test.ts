import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyToStored, changeBetween, displayed } from '#shared/editor/line-endings.ts';

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces)).map((list) => list.join(''));
const stored = fc
  .tuple(fc.constantFrom('', '\uFEFF'), textOf('a', 'é', '\t', '\n', '\r\n'))
  .map((parts) => parts.join(''));

test('a new line gets the usual ending, and the BOM and odd lines keep theirs', () => {
  const edit = { from: 3, to: 3, insert: '!\nnew' };
  expect(applyToStored('\uFEFFa\r\nb\r\nc\nd\r\n', [edit])).toBe(
    '\uFEFFa\r\nb!\r\nnew\r\nc\nd\r\n',
  );
});

test('several changes count from the same text', () => {
  const edits = [
    { from: 0, to: 2, insert: '' },
    { from: 4, to: 5, insert: 'C' },
  ];
  expect(applyToStored('a\r\nb\r\nc', edits)).toBe('b\r\nC');
});

test('the stored text always displays as what was typed', () => {
  fc.assert(
    fc.property(stored, textOf('a', 'b', '\n'), (before, typed) => {
      const after = applyToStored(before, [changeBetween(displayed(before), typed)]);
      expect(displayed(after)).toBe(typed);
      expect(after.startsWith('\uFEFF')).toBe(before.startsWith('\uFEFF'));
    }),
  );
});

test('typing one character changes no other byte', () => {
  fc.assert(
    fc.property(stored, fc.nat(), (before, place) => {
      const from = place % (displayed(before).length + 1);
      expect(applyToStored(before, [{ from, to: from, insert: 'X' }]).replace('X', '')).toBe(
        before,
      );
    }),
  );
});
