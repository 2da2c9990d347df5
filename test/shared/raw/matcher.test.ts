import { expect, test } from 'vitest';
import { parseRef } from '#shared/raw/ids.ts';
import { Matcher } from '#shared/raw/matcher.ts';

const removal = { source: 'arguments', any: 'command', regex: '^rm ' };
const dotEnv = { source: 'effects', any: 'files[*].path', regex: '\\.env$' };
const bash = (command) => ({ identity: 'builtin/bash', arguments: { command } });

test('any one subscription starts a hook', () => {
  const matcher = new Matcher([
    { name: 'PreToolUse', match: 'mcp/*' },
    { name: 'PreToolUse', match: 'builtin/bash', when: removal },
    { name: 'Stop' },
  ]);
  expect(matcher.decide('PreToolUse', bash('rm x'))).toBe('start');
  expect(matcher.decide('PreToolUse', bash('ls'))).toBe('skip');
  expect(matcher.decide('PostToolUse', bash('rm x'))).toBe('skip');
  expect(matcher.decide('Stop')).toBe('start');
});

test('a skip names the filter and the value that it saw', () => {
  const matcher = new Matcher([{ name: 'PreToolUse', match: 'builtin/bash', when: removal }]);
  const explain = (call) => Object.values(matcher.explain('PreToolUse', call)).join(': ');
  expect(matcher.explain('Stop')).toEqual({ filter: 'event', why: 'no Stop subscription' });
  expect(explain({ identity: 'mcp/git/push', arguments: {} })).toBe(
    'match: it covers "builtin/bash", not mcp/git/push',
  );
  expect(explain(bash('printf hi'))).toBe(
    'when: its filter /^rm / does not match command "printf hi"',
  );
  expect(explain(bash(undefined))).toBe('when: this call has no command for its filter to match');
});

test('a skip by many subscriptions is told once', () => {
  const workdir = { ...removal, any: 'workdir' };
  const why = (conditions, call) =>
    new Matcher(conditions.map((when) => ({ name: 'PostToolUse', when }))).explain(
      'PostToolUse',
      call,
    ).why;
  const many = [removal, { ...removal, regex: 'git' }, workdir, dotEnv];
  expect(why(many, bash('ls'))).toBe('its filter does not match command "ls"');
  expect(
    why(many, { identity: 'builtin/bash', arguments: { command: 'ls', workdir: 'src' } }),
  ).toBe('its filter does not match command "ls" or workdir "src"');
  expect(why([workdir, dotEnv], bash('ls'))).toBe(
    'this call has no workdir or effects for its filter to match',
  );
  const tools = new Matcher([...'abcde'].map((match) => ({ name: 'PreToolUse', match })));
  expect(tools.explain('PreToolUse', bash('ls')).why).toBe(
    'it covers "a", "b", "c" and 2 more, not builtin/bash',
  );
});

test('a call with no effects blocks a gate that reads them, and only skips a notification', () => {
  const decide = (name, match) =>
    new Matcher([{ name, match, when: dotEnv }]).decide(name, bash('ls'));
  expect(decide('PreToolUse', '*')).toBe('no_effects');
  expect(decide('PreToolUse', 'builtin/write_file')).toBe('skip');
  expect(decide('PostToolUse', '*')).toBe('skip');
});

test.each([
  ['local/a-b_1', { scope: 'local', name: 'a-b_1' }],
  ['pkg/kit/hooks/x', { scope: 'pkg', alias: 'kit', name: 'x' }],
  ['pkgdep/kit/base/hooks/x', { scope: 'pkgdep', alias: 'kit', dependency: 'base', name: 'x' }],
  ...['x', 'local', 'local/', 'local/X', 'local/1x', 'local/..', 'local/a/b', 'local/x\n']
    .concat('pkg/hooks/x', 'pkg/kit/tools/x', 'pkgdep/kit/hooks/x', 'builtin/bash')
    .map((id) => [id, undefined]),
])('the ID %j is %j', (id, ref) => expect(parseRef(id)).toEqual(ref));

test('a gate that reads missing effects blocks, even if an earlier subscription matches', () => {
  const when = { source: 'effects', any: 'files[*].path', regex: 'x' };
  const matcher = new Matcher([{ name: 'PreToolUse' }, { name: 'PreToolUse', when }]);
  expect(matcher.decide('PreToolUse', { identity: 'mcp/a/b', arguments: {} })).toBe('no_effects');
});
