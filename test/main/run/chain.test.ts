import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOOK_EVENTS } from '#shared/raw/events.ts';
import { codes, on, probe, replying, rig, statuses, when } from '../../support/rig.ts';

const all = on(...HOOK_EVENTS);
const deny = (reason) => replying({ decision: 'deny', reason });

describe('a chain', () => {
  test('runs one hook at a time, in order, each once', async () => {
    const logging = (name, sh = ':') => ({
      ...on('PreToolUse', 'PreToolUse'),
      sh: `${sh}; echo ${name} >>log`,
    });
    const { fire, written } = rig({ b: logging('b', 'sleep 0.1'), a: logging('a') });
    await fire();
    expect(await written('log')).toBe('b\na');
  });

  test.each([
    ['PreToolUse', 'exit 2', 'deny', 'not_reached'],
    ['UserPromptSubmit', 'exit 1', 'error', 'not_reached'],
    ['PostToolUse', 'exit 1', 'continue', 'ran'],
    ['SessionEnd', 'exit 2', 'continue', 'ran'],
  ])('on %s, %s gives %s and the next hook is %s', async (event, sh, verdict, next) => {
    const { fire, call } = rig({ other: on('Stop'), first: { ...all, sh }, next: all });
    const trace = await fire({ event });
    expect([trace.verdict, ...statuses(trace)]).toEqual([verdict, 'skipped', 'ran', next]);
    expect((await call('receipts.list', { filter: {} })).total).toBe(next === 'ran' ? 2 : 1);
  });

  test('runs every Stop hook and joins their distinct reasons', async () => {
    const hooks = ['tests', 'lint', 'tests'].map((reason, index) => [
      `h${index}`,
      { ...all, sh: deny(reason) },
    ]);
    const trace = await rig(Object.fromEntries(hooks)).fire({ event: 'Stop' });
    expect(trace).toMatchObject({ verdict: 'continue', keepGoing: 'tests\n\nlint' });
    expect(statuses(trace)).toEqual(['ran', 'ran', 'ran']);
  });

  test('blocks with an error when a gate reads effects that the call lacks', async () => {
    const hooks = { files: when('*', 'files[*].path', 'x', 'effects'), next: all };
    const trace = await rig(hooks, { tools: { use: ['builtin/write_file'] } }).fire({
      tool: 'acp:run',
    });
    expect([trace.verdict, ...statuses(trace)]).toEqual(['error', 'skipped', 'not_reached']);
  });

  test('does not start if one hook fails to load, whatever it subscribes to', async () => {
    const { fire, folders, inProject } = rig({ good: { sh: 'touch ran' }, bad: on('SessionEnd') });
    rmSync(join(folders.bad, 'run.sh'));
    await expect(fire()).rejects.toThrow(/coder cannot start.*agent\/bad.*run\.sh is not a file/);
    expect(existsSync(inProject('ran'))).toBe(false);
  });
});

describe('before the hooks', () => {
  const ruled = (effect, sh) => probe({ sh }, { tools: { rules: [{ match: '*', effect }] } });
  const goOn = replying({ decision: 'continue' });

  test.each([
    ['ask', goOn, 'ask', 'ran'],
    ['ask', 'exit 2', 'deny', 'ran'],
    ['deny', goOn, 'deny', 'not_reached'],
    ['allow', 'exit 2', 'deny', 'ran'],
  ])('a rule of %s and a hook that does %s give %s', async (effect, sh, verdict, status) => {
    const trace = await ruled(effect, sh).fire();
    expect([trace.verdict, ...statuses(trace)]).toEqual([verdict, status]);
  });

  test('a conditional rule sees normalised arguments', async () => {
    const rules = [
      {
        match: 'builtin/bash',
        effect: 'ask',
        when: { source: 'arguments', any: 'command', regex: 'push' },
      },
    ];
    const { fire } = rig({}, { tools: { rules } });
    expect((await fire({ arguments: { cmd: ['git', 'push'] } })).verdict).toBe('ask');
    expect((await fire({ arguments: { cmd: 'ls' } })).verdict).toBe('continue');
  });

  test.each([
    ['PreToolUse', 'error'],
    ['PostToolUse', 'continue'],
  ])('arguments that the tool refuses reach no hook of %s', async (event, verdict) => {
    expect(await probe(all).fire({ event, arguments: {} })).toMatchObject({
      verdict,
      reason: expect.stringContaining('command is required'),
      steps: [{ status: 'not_reached' }],
    });
  });

  test('a tool that the agent does not select is fired with a warning', async () => {
    const trace = await probe({}, { tools: { use: [] } }).fire();
    expect([...statuses(trace), ...codes(trace.warnings)]).toEqual(['ran', 'tool_not_selected']);
  });
});

describe('the request', () => {
  const COMMON = ['protocol_version', 'event', 'cwd', 'agent_id', 'session_id'];

  test.each([
    ['SessionStart', ['source']],
    ['UserPromptSubmit', ['turn_id', 'input']],
    ['PreToolUse', ['turn_id', 'tool']],
    ['PostToolUse', ['turn_id', 'tool'], false],
    ['PostToolUseFailure', ['turn_id', 'tool'], true],
    ['Stop', ['turn_id', 'run', 'stop']],
    ['SessionEnd', []],
  ])('of %s is one line with %j', async (event, fields, isError = undefined) => {
    const { fire, home } = probe({ ...all, sh: 'cat >&2' });
    const { request, steps } = await fire({ event });
    expect(steps[0].run.stderr).toBe(`${JSON.stringify(request)}\n`);
    expect(Object.keys(request)).toEqual([...COMMON, ...fields]);
    expect(request).toMatchObject({
      protocol_version: 2,
      event,
      cwd: home.project,
      agent_id: 'coder',
    });
    expect(request.tool?.result?.isError).toBe(isError);
  });

  test('has raw_arguments only if normalising changed them, and effects only for editing tools', async () => {
    const { fire, inProject } = rig();
    const given = { file_path: 'a/../b', text: '' };
    expect((await fire({ tool: 'builtin/write_file', arguments: given })).request.tool).toEqual({
      identity: 'builtin/write_file',
      name: 'write_file',
      source: 'model',
      arguments: { path: 'a/../b', content: '' },
      raw_arguments: given,
      effects: { files: [{ path: inProject('b'), operation: 'write' }] },
    });
    expect(Object.keys((await fire()).request.tool)).toEqual([
      'identity',
      'name',
      'source',
      'arguments',
    ]);
  });

  test('takes given fields, and samples for the rest', async () => {
    const request = { event: 'PreToolUse', session_id: 's', stop: { continuations: 3 } };
    expect((await rig().fire({ event: 'Stop', request })).request).toMatchObject({
      event: 'Stop',
      session_id: 's',
      stop: { continuations: 3, hook_active: false },
      run: { status: 'completed' },
    });
    await expect(rig().fire({ request: { tool: 'bash' } })).rejects.toThrow(
      'tool must be an object',
    );
  });
});

describe('a run', () => {
  test('with no folder given gets a scratch folder, removed afterwards', async () => {
    const { call } = probe({ sh: 'pwd >&2; touch litter' });
    const { request, steps } = await call('run.fire', {
      target: {},
      spec: { event: 'PreToolUse' },
    });
    expect(steps[0].run.stderr).toBe(`${request.cwd}\n`);
    expect(existsSync(request.cwd)).toBe(false);
  });

  test('gives its verdict when our own settings and receipts are damaged', async () => {
    const { home, fire } = probe({ sh: 'exit 2' });
    for (const name of ['settings.json', 'receipts.sqlite'])
      home.write(join(home.stateDir, name), 'x'.repeat(999));
    expect(await fire()).toMatchObject({
      verdict: 'deny',
      warnings: [{ code: 'receipts_not_stored' }],
    });
  });
});
