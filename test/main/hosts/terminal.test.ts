import { afterEach, expect, test, vi } from 'vitest';
import { formatJson, paint, print, table } from '#main/hosts/cli/terminal.ts';

afterEach(() => vi.unstubAllEnvs());

function printed(lines, isTTY) {
  const written = [];
  print({ isTTY, write: (text) => written.push(text) }, lines);
  return written.join('');
}

const HOSTILE = 'a\x1b[2J\x9b\u202eb\nc';

test('text cannot drive the terminal, in lines or in JSON', () => {
  expect(printed([HOSTILE], true)).toBe('a\\u001b[2J\\u009b\\u202eb\\nc\n');
  const json = formatJson({ text: HOSTILE });
  expect(json).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(json).text).toBe(HOSTILE);
});

test('colour is for a terminal, and NO_COLOR turns it off', () => {
  vi.stubEnv('TERM', 'xterm');
  vi.stubEnv('NO_COLOR', '');
  const lines = [paint('red', 'denied')];
  expect(printed(lines, true)).toBe('\x1b[31mdenied\x1b[0m\n');
  expect(printed(lines, false)).toBe('denied\n');
  vi.stubEnv('NO_COLOR', '1');
  expect(printed(lines, true)).toBe('denied\n');
});

test('columns line up by what is shown', () => {
  const rows = [
    ['a\tb', 'one'],
    [paint('red', 'c'), 'two'],
  ];
  expect(printed(table(rows), false)).toBe('a\\tb  one\nc     two\n');
});
