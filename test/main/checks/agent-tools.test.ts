import { describe, expect, test } from 'vitest';
import { agentKit, writeSource } from '../../support/packages.ts';
import { codes, probe, rig, statuses } from '../../support/rig.ts';

const ask = (match, any, source = 'arguments') => ({
  match,
  effect: 'ask',
  when: { source, any, regex: 'x' },
});

describe('an agent that Raw cannot start', () => {
  const hideReading = { match: 'builtin/read_file', effect: 'deny' };

  test.each([
    [
      { rules: [ask('builtin/bash', 'commands[*].command')] },
      ['when_field_unknown', 'rules[0].when.any', '"any": "command"'],
    ],
    [
      { rules: [ask('builtin/write_file', 'path')] },
      ['when_source_unavailable', 'rules[0].when.source', '"source": "effects"'],
    ],
    [
      { use: ['builtin/bash', 'builtin/read_file'], rules: [hideReading, ask('*', 'command')] },
      ['when_field_unknown', 'rules[1].when.any', 'Narrow match'],
    ],
    [{ use: ['builtin/bsh'] }, ['tool_unknown', 'use[0]', '"builtin/bash"']],
    [{ use: ['bash'] }, ['tool_unknown', 'use[0]', '"builtin/bash"']],
    [{ use: ['builtin/bash', 'builtin/bash'] }, ['tool_repeated', 'use[1]', 'Keep one']],
    [{ use: ['local/absent'] }, ['tool_unreadable', 'use[0]', 'Restore']],
  ])('%j', async (tools, [code, path, fix]) => {
    const { findings, fire, call } = rig({}, { tools });
    const expected = {
      code,
      severity: 'error',
      stopsAgent: true,
      agent: 'coder',
      path: `agents.coder.tools.${path}`,
      line: expect.any(Number),
      fix: expect.stringContaining(fix),
    };
    expect(await findings()).toMatchObject([expected]);
    expect((await call('hooks.check', {})).findings).toMatchObject([expected]);
    await expect(fire()).rejects.toMatchObject({ code: 'agent_cannot_start' });
  });

  test('is not one that lists no tools: what it lacks is not known', async () => {
    const tools = { use: undefined, rules: [ask('*', 'command')] };
    expect(await rig({}, { tools }).findings()).toMatchObject([{ severity: 'warning' }]);
  });
});

describe("a package's MCP tool", () => {
  const IDENTITY = '@demo/kit#mcp/git/push';
  const guard = { events: [{ name: 'PreToolUse', match: 'mcp/*' }], sh: 'exit 2' };

  function bound({ rules = [], servers } = {}) {
    const made = probe(guard);
    const { home } = made;
    const exports = { agents: { coder: 'agents/coder.json' }, mcp: { git: 'agents/git.json' } };
    const agent = { tools: { use: ['mcp/git/push'], rules } };
    const files = agentKit({ exports }, agent, { 'agents/git.json': { command: 'git-mcp' } });
    home.write(`${home.configPath}.packages.lock.json`, {
      schema_version: 1,
      installations: { kit: { source: { kind: 'link', path: writeSource(home, 'kit', files) } } },
    });
    const overrides = { hooks: { use: ['agent/probe'] } };
    home.config({ coder: { from: 'pkg/kit/agents/coder', overrides } });
    home.write(home.configPath, { ...JSON.parse(home.read(home.configPath)), mcp: { servers } });
    return { ...made, push: () => made.fire({ tool: 'mcp/git/push' }) };
  }

  test('passes an mcp/* guard, with a warning whose fix closes the gap', async () => {
    const { push, findings, call } = bound();
    const trace = await push();
    expect([trace.request.tool.identity, trace.verdict]).toEqual([IDENTITY, 'continue']);
    expect(statuses(trace)).toEqual(['skipped']);
    expect(codes(trace.warnings)).toEqual(['match_misses_package_tool']);
    await call('hooks.fix', { ids: ['agent/probe'] });
    expect(await findings()).toEqual([]);
    expect((await push()).verdict).toBe('deny');
  });

  test('is reached by an exact rule, and missed by one with a wildcard', async () => {
    const exact = bound({ rules: [{ match: 'mcp/git/push', effect: 'ask' }] });
    expect((await exact.push()).verdict).toBe('ask');
    const wild = bound({ rules: [{ match: 'mcp/git/*', effect: 'ask' }] });
    const { verdict, warnings } = await wild.push();
    expect(verdict).toBe('continue');
    expect(warnings[0]).toMatchObject({
      code: 'match_misses_package_tool',
      fix: expect.stringContaining('*#mcp/git/*'),
    });
  });

  test.each([
    [{ command: 'mine' }, 'mcp/git/push'],
    [{ from: 'pkg/kit/mcp/git' }, IDENTITY],
  ])('with the server %j in the config is %s', async (git, identity) => {
    expect((await bound({ servers: { git } }).push()).request.tool.identity).toBe(identity);
  });
});
