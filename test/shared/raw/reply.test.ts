import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOOK_EVENTS } from '#shared/raw/events.ts';
import { interpretReply, joinReasons } from '#shared/raw/reply.ts';

const GATES = ['UserPromptSubmit', 'PreToolUse'];
const event = fc.constantFrom(...HOOK_EVENTS);
const gate = fc.constantFrom(...GATES);
const words = fc.string({ unit: 'grapheme', maxLength: 10 });
const padding = fc.string({ unit: fc.constantFrom(' ', '\n', '\r', '\t'), maxLength: 3 });
const goodReply = fc.record(
  { decision: fc.constantFrom('continue', 'deny'), reason: words, message: words },
  { requiredKeys: [] },
);
const interpret = (name, exit, stdout) =>
  interpretReply('local/x', name, exit, Buffer.from(stdout));
const check = (...property) => fc.assert(fc.property(...property), { numRuns: 500 });
const INVALID = { outcome: 'error', code: 'invalid_output' };

test('the exit status is judged before any output', () => {
  const exit = fc.oneof(fc.constantFrom(null, 1, 2), fc.integer({ min: 3, max: 255 }));
  check(event, exit, goodReply, (name, status, reply) => {
    fc.pre(status !== 2 || !GATES.includes(name));
    expect(interpret(name, status, JSON.stringify(reply))).toEqual({
      outcome: 'error',
      code: 'exit',
    });
  });
});

test('a well-formed reply to a gate denies exactly on exit 2 or "deny"', () => {
  const bom = fc.constantFrom('', '\uFEFF');
  check(gate, fc.constantFrom(0, 2), goodReply, bom, padding, (name, exit, reply, lead, space) => {
    const denies = exit === 2 || reply.decision === 'deny';
    expect(interpret(name, exit, lead + space + JSON.stringify(reply) + space)).toEqual({
      outcome: denies ? 'denied' : 'continued',
      reason: denies ? reply.reason || 'hook local/x denied' : undefined,
      message: reply.message,
    });
  });
});

test('of the notifications, only Stop may decide', () => {
  check(event, goodReply, (name, reply) => {
    const refused = 'decision' in reply && ![...GATES, 'Stop'].includes(name);
    expect(interpret(name, 0, JSON.stringify(reply)).code).toBe(refused ? INVALID.code : undefined);
  });
});

test('one bad member spoils a reply, with either exit status', () => {
  const notText = fc.jsonValue().filter((value) => typeof value !== 'string');
  const member = fc.oneof(
    fc.tuple(fc.constantFrom('__proto__', 'Decision', 'why', ''), fc.jsonValue()),
    fc.tuple(fc.constant('decision'), fc.oneof(notText, fc.constantFrom('', 'Deny', 'ask'))),
    fc.tuple(fc.constantFrom('reason', 'message'), notText),
  );
  check(gate, fc.constantFrom(0, 2), goodReply, member, (name, exit, reply, [key, value]) => {
    expect(interpret(name, exit, JSON.stringify({ ...reply, [key]: value }))).toMatchObject(
      INVALID,
    );
  });
});

test('output that is not an object is an error with exit 0, and ignored with exit 2', () => {
  const notObject = fc.oneof(
    fc.uint8Array({ minLength: 1 }).filter((bytes) => !bytes.includes(0x7b)),
    fc.array(fc.jsonValue()).map((list) => JSON.stringify(list)),
    fc.constantFrom('null', '\uFEFF', '\uFEFF\uFEFF{}', '{}{}', '{"decision":"deny",}'),
    fc.tuple(goodReply, fc.nat()).map(([reply, cut]) => {
      const bytes = Buffer.from(JSON.stringify(reply));
      return bytes.subarray(0, 1 + (cut % (bytes.length - 1)));
    }),
  );
  check(gate, notObject, (name, stdout) => {
    expect(interpret(name, 0, stdout)).toMatchObject(INVALID);
    expect(interpret(name, 2, stdout)).toMatchObject({
      outcome: 'denied',
      reason: 'hook local/x denied',
    });
  });
});

test.each([
  ['reason', 1024],
  ['message', 512],
])('%s is limited to %i bytes, not characters', (key, limit) => {
  const codeFor = (text) => interpret('PreToolUse', 0, JSON.stringify({ [key]: text })).code;
  expect(codeFor('é'.repeat(limit / 2))).toBeUndefined();
  expect(codeFor(`${'é'.repeat(limit / 2)}a`)).toBe('invalid_output');
});

test('a Stop reason may be any length, and a bare Stop denial has its own text', () => {
  const reasonOf = (reason) =>
    interpret('Stop', 0, JSON.stringify({ decision: 'deny', reason })).reason;
  expect(reasonOf('x'.repeat(20_000))).toHaveLength(20_000);
  expect(reasonOf('')).toBe('A Stop hook asked the run to continue.');
  expect(interpret('Stop', 0, JSON.stringify({ message: 'x'.repeat(513) }))).toMatchObject(INVALID);
});

test('joined reasons are cut at 8 KiB, between characters, and say so', () => {
  expect(joinReasons(['a', 'b', 'a'])).toBe('a\n\nb');
  expect(joinReasons(['x'.repeat(8192)])).toBe('x'.repeat(8192));
  const cut = joinReasons(['😀'.repeat(3000)]);
  expect(cut).toMatch(/^(😀)+… \[Stop hook reasons cut: 12000 → 8192 bytes\]$/u);
  expect(8192 - Buffer.byteLength(cut)).toBeOneOf([0, 1, 2, 3]);
});
