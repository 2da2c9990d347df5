import { expect, test } from 'vitest';
import { Policy } from '#shared/raw/tools/policy.ts';

const rule = (effect, match = 'builtin/bash') => ({ match, effect });
const askIf = (regex) => ({ ...rule('ask'), when: { source: 'arguments', any: 'command', regex } });

test.each([
  ['no rule allows', [], undefined],
  ['a rule for another tool is passed over', [rule('deny', 'mcp/*')], undefined],
  ['the last match wins', [rule('deny', '*'), rule('ask')], 1],
  ['allow lifts an earlier deny', [rule('deny', '*'), rule('allow')], undefined],
  ['a condition that holds asks', [rule('allow'), askIf('push')], 1],
  ['a condition that fails is passed over', [rule('ask'), askIf('rm')], 0],
  ['a later allow lifts a conditional ask', [askIf('push'), rule('allow', '*')], undefined],
  ['a conditional ask does not bring a hidden tool back', [rule('deny'), askIf('push')], 0],
])('%s', (_, rules, winner) => {
  const policy = new Policy(rules);
  const decided = policy.decide({ identity: 'builtin/bash', arguments: { command: 'git push' } });
  expect(decided?.index).toBe(winner);
  expect(decided?.effect).toBe(rules[winner]?.effect);
  expect(policy.hides('builtin/bash')).toBe(decided?.effect === 'deny');
});
