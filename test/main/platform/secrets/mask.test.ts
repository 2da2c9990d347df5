import { execFileSync } from 'node:child_process';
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

const AWKWARD = `Zq9 it's "é😀"/a+b~(c)*\\$d\t&Xk7`;
const python = (call) => [
  'python3',
  '-c',
  `import json, os, shlex, html; from urllib.parse import *; v = os.environ['V']; print(${call})`,
];

test.each([
  ...[
    'quote(v)',
    'quote(quote(v))',
    "urlencode({'a': v})",
    'json.dumps(v)',
    'json.dumps(json.dumps(v))',
  ].map(python),
  ...[
    'repr(v)',
    'ascii(v.encode())',
    'shlex.quote(v)',
    'html.escape(v)',
    'json.dumps(repr(v))',
  ].map(python),
  ['bash', '-c', 'exec 2>&1; set -x; : "$V"'],
  ['bash', '-c', 'exec 2>&1; LC_ALL=C; set -x; : "$V"'],
  ['bash', '-c', 'printf %q "$V"'],
  ['sh', '-c', 'exec 2>&1; set -x; : "$V"'],
])('masks what %s %s prints: %#', (program, ...args) => {
  for (const V of [AWKWARD, "Zq9 it's Xk7"]) {
    const masked = maskOf({ T: V })(
      String(execFileSync(program, args, { env: { ...process.env, V } })),
    );
    expect(masked).toContain('[secret T]');
    expect(masked).not.toMatch(/Zq9|Xk7/);
  }
});

test('masks a value inside longer base64, as in basic authentication', () => {
  for (const user of ['a:', 'ab:', 'abc:'])
    expect(maskOf({ T: 'tok_123456789abcdef' })(btoa(`${user}tok_123456789abcdef`))).toMatch(
      /^.{1,6}\[secret T].{0,3}$/,
    );
});

test('masks the longest value allowed, and masking twice changes nothing', () => {
  const value = 'é/'.repeat(5000);
  const mask = maskOf({ LONG: value, WORD: 'secret' });
  expect(mask(mask(`${encodeURIComponent(value)} secret`))).toBe('[secret LONG] [secret WORD]');
});

test('masks a field that it has never heard of, and the keys of arguments', () => {
  const data = (word) => ({
    novel: word,
    outcome: `blocked: ${word}`,
    arguments: { id: word, [word]: 1 },
    cwd: '/home/hunter22',
  });
  expect(dataMask(new Map([['T', 'hunter22']]))(data('hunter22'))).toEqual(data('[secret T]'));
});
