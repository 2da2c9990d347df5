import { describe, expect, test } from 'vitest';
import { callProblem } from '#shared/raw/chain.ts';
import { EVENTS, eventRules, HOOK_EVENTS, isGate, isToolEvent } from '#shared/raw/events.ts';
import { BUILTIN_TOOLS, builtinRules, siblingsOf } from '#shared/raw/tools/builtins.ts';
import { argumentProblem } from '#shared/raw/tools/validate.ts';

describe('the table of events', () => {
  const call = { identity: 'builtin/bash', name: 'bash', source: 'model', arguments: {} };

  test.each(HOOK_EVENTS)('%s has a sample that fits its payload', (event) => {
    const { payload, sample } = EVENTS[event];
    const schema = {
      properties: payload,
      required: Object.keys(payload),
      additionalProperties: false,
    };
    const whole = sample.tool ? { tool: { ...call, ...sample.tool } } : sample;
    expect(argumentProblem(schema, whole)).toBeUndefined();
  });

  test.each(HOOK_EVENTS)('the columns of %s agree', (event) => {
    const { call, reply } = EVENTS[event];
    expect(isToolEvent(event)).toBe(call !== null);
    expect(isGate(event)).toBe(reply.denial === 'blocks');
  });

  test.each(['Notification', 'constructor', '__proto__'])('%s has no row', (name) => {
    expect(eventRules(name)).toBeUndefined();
  });
});

describe('the table of tools', () => {
  test.each(BUILTIN_TOOLS)('$identity names only its own fields, and allows its sample', (tool) => {
    const { schema, aliases, abridged, sample } = builtinRules(tool.identity);
    const named = [...Object.keys(aliases), ...(abridged?.omits ?? [])];
    expect(Object.keys(schema.properties)).toEqual(expect.arrayContaining(named));
    expect(callProblem({ identity: tool.identity, arguments: sample })).toBeUndefined();
    expect(structuredClone(tool)).toEqual(tool);
  });

  test('siblings can do the same thing', () => {
    expect(siblingsOf('builtin/bash')).toEqual(['builtin/powershell', 'builtin/process']);
    expect(siblingsOf('builtin/edit_file')).toEqual(['builtin/write_file', 'builtin/apply_patch']);
    expect(siblingsOf('builtin/todo')).toEqual([]);
    expect(siblingsOf('mcp/x/bash')).toEqual([]);
  });
});
