/** A receipt as a runner hands it over, with `fields` in place of the defaults. */
export function testRun(fields = {}) {
  return {
    id: 'local/guard',
    event: 'PreToolUse',
    outcome: 'continued',
    durationMs: 12,
    at: Date.now(),
    agent: 'coder',
    configPath: '/config.json',
    cwd: '/project',
    conversationId: 'test-1',
    fireId: 'event-1',
    snapshot: 'abc123',
    tool: { identity: 'builtin/bash', arguments: { command: 'ls' } },
    ...fields,
  };
}
