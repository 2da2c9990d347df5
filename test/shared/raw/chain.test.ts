import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rulesOn } from '#shared/raw/chain.ts';
import { Policy } from '#shared/raw/tools/policy.ts';

test('the rules shown for a tool decide its calls as the whole list does', () => {
  const match = fc.constantFrom('*', 'builtin/*', 'builtin/bash', 'mcp/*');
  const when = { source: 'arguments', any: 'command', regex: 'push' };
  const rule = fc.oneof(
    fc.record({ match, effect: fc.constantFrom('allow', 'ask', 'deny') }),
    match.map((match) => ({ match, effect: 'ask', when })),
  );
  const property = fc.property(fc.array(rule), fc.constantFrom('push', 'ls'), (rules, command) => {
    const call = { identity: 'builtin/bash', arguments: { command } };
    const shown = rulesOn(rules, call.identity);
    const decided = new Policy(shown).decide(call);
    const whole = new Policy(rules).decide(call);
    expect(decided && shown[decided.index].position).toBe(whole && whole.index + 1);
  });
  fc.assert(property, { seed: 1 });
});
