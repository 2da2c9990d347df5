import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOOK_EVENTS } from '#shared/raw/events.ts';
import { codes, expectGone, on, replying, rig, when } from '../../../support/rig.ts';

const prompt = { do: 'prompt', input: 'Go' };
const bash = (command, more) => ({
  do: 'tool',
  tool: 'builtin/bash',
  arguments: { command },
  ...more,
});
const keepGoing = replying({ decision: 'deny', reason: 'Tests fail' });

function describeEvent({ event, source, run, tool }) {
  const detail = source ?? run?.status ?? tool?.name;
  return detail ? `${event} ${detail}` : event;
}

async function play(steps, hooks = {}, options = {}) {
  const { call, home, ...rest } = rig(hooks, options);
  const script = typeof steps === 'string' ? steps : JSON.stringify({ steps }, null, 1);
  const simulation = await call('run.simulate', { target: {}, script, cwd: home.project });
  const requests = simulation.events.map(({ request }) => request);
  const all = requests.map(describeEvent);
  return { ...rest, ...simulation, requests, all, inTurn: all.slice(2, -2) };
}

test('the shipped example fires exactly the events that Raw would, at real hooks', async () => {
  const rules = [
    {
      match: 'builtin/bash',
      effect: 'ask',
      when: { source: 'arguments', any: 'command', regex: 'push' },
    },
  ];
  const { all, requests, written } = await play(
    readFileSync('resources/examples/conversation.json', 'utf8'),
    {
      log: { ...on(...HOOK_EVENTS), sh: 'cat >>log' },
      guard: { ...when('builtin/bash', 'command', 'rm '), sh: 'exit 2' },
    },
    { tools: { rules } },
  );
  expect(all).toEqual([
    'SessionStart create',
    'UserPromptSubmit',
    'PreToolUse bash',
    'PreToolUse bash',
    'PostToolUse bash',
    'PreToolUse read_file',
    'PostToolUseFailure read_file',
    'Stop completed',
    'SessionEnd',
    'SessionStart resume',
    'UserPromptSubmit',
    'PreToolUse bash',
    'Stop cancelled',
    'SessionEnd',
  ]);
  expect((await written('log')).split('\n').map((line) => JSON.parse(line))).toEqual(requests);
  expect(requests[4].tool.result).toEqual({
    isError: false,
    content: [{ type: 'text', text: '1 failing' }],
    exitCode: 1,
  });
  expect(new Set(requests.map(({ session_id }) => session_id)).size).toBe(1);
  expect(new Set(requests.flatMap(({ turn_id }) => turn_id ?? [])).size).toBe(2);
});

test('the start, each Stop and the end are implied, and no tool really runs', async () => {
  const { all, inProject } = await play([prompt, bash('touch made'), prompt]);
  expect(all.join()).toBe(
    'SessionStart create,UserPromptSubmit,PreToolUse bash,PostToolUse bash,Stop completed,UserPromptSubmit,Stop completed,SessionEnd',
  );
  expect(existsSync(inProject('made'))).toBe(false);
});

test('a blocked prompt reaches no model, and ends with Stop', async () => {
  const { all, steps, requests } = await play([prompt, bash('ls'), { do: 'stop' }], {
    gate: { ...on('UserPromptSubmit'), sh: 'exit 2' },
    again: { ...on('Stop'), sh: keepGoing },
  });
  expect(all).toEqual(['SessionStart create', 'UserPromptSubmit', 'Stop error', 'SessionEnd']);
  expect(requests[2].turn_id).toBe(requests[1].turn_id);
  expect(requests[2].run).toStrictEqual({
    status: 'error',
    steps: 0,
    code: 'hook_denied',
    message: 'hook agent/gate denied',
  });
  expect(steps.map(({ outcome }) => outcome.split(/[:,]/)[0])).toEqual([
    'blocked',
    'skipped',
    'skipped',
  ]);
});

test('a prompt whose gate is interrupted ends with a cancelled Stop', async () => {
  const { all } = await play([{ ...prompt, interrupt_after_ms: 20 }], {
    slow: { ...on('UserPromptSubmit'), sh: 'sleep 60' },
  });
  expect(all.slice(1, -1)).toEqual(['UserPromptSubmit', 'Stop cancelled']);
});

test('usage counts the requests of the whole conversation', async () => {
  const { requests } = await play([prompt, bash('ls'), prompt]);
  const none = { inputTokensKnown: 0, outputTokensKnown: 0, inputCoverage: 0, outputCoverage: 0 };
  expect(requests.flatMap(({ stop }) => stop?.usage ?? [])).toEqual([
    { requests: 2, ...none },
    { requests: 3, ...none },
  ]);
});

describe('a tool call', () => {
  const ruled = (effect) => ({ rules: [{ match: '*', effect }] });

  test.each([
    ['that is not selected', { use: [] }, {}, []],
    ['that a rule denies', ruled('deny'), {}, []],
    ['with bad arguments', {}, { arguments: {} }, []],
    ['with an empty command', {}, { arguments: { command: '' } }, []],
    ['that is refused', ruled('ask'), { approval: 'refused' }, ['PreToolUse bash']],
    [
      'that is approved',
      ruled('ask'),
      { approval: 'granted' },
      ['PreToolUse bash', 'PostToolUse bash'],
    ],
    [
      'that no rule asks about',
      {},
      { approval: 'refused' },
      ['PreToolUse bash', 'PostToolUse bash'],
    ],
  ])('%s', async (_, tools, more, expected) => {
    expect((await play([prompt, bash('ls', more)], {}, { tools })).inTurn).toEqual(expected);
  });

  test('in the background goes through builtin/process, inside the same call', async () => {
    const steps = [prompt, bash('', { arguments: { cmd: 'serve', background: true } })];
    expect((await play(steps)).inTurn.join()).toBe(
      'PreToolUse bash,PreToolUse process,PostToolUse process,PostToolUse bash',
    );
    const guard = { ...when('builtin/process', 'command', 'serve'), sh: 'exit 2' };
    expect((await play(steps, { guard })).inTurn.join()).toBe(
      'PreToolUse bash,PreToolUse process,PostToolUseFailure bash',
    );
  });

  test.each([
    ['lacks', { use: ['builtin/bash'] }],
    ['hides', { rules: [{ match: 'builtin/process', effect: 'deny' }] }],
  ])('stays in the foreground if the agent %s builtin/process', async (_, tools) => {
    const steps = [prompt, bash('', { arguments: { command: 'serve', run_in_background: true } })];
    expect((await play(steps, {}, { tools })).inTurn.join()).toBe(
      'PreToolUse bash,PostToolUse bash',
    );
  });

  test('by the user needs no turn', async () => {
    const { all, requests } = await play([bash('ls', { source: 'user_action' })]);
    expect(all.join()).toBe('SessionStart create,PreToolUse bash,PostToolUse bash,SessionEnd');
    expect(requests[1].tool.source).toBe('user_action');
  });

  test('that is interrupted aborts its gate, and still ends the turn with Stop', async () => {
    const steps = [prompt, bash('ls', { interrupt_after_ms: 50 }), prompt];
    const { all, events } = await play(steps, { slow: { sh: 'sleep 60' } });
    expect(all.slice(2, -1).join()).toBe(
      'PreToolUse bash,Stop cancelled,UserPromptSubmit,Stop completed',
    );
    expect(events[2].steps[0].receipt.code).toBe('aborted');
  });
});

describe('a Stop hook that denies', () => {
  const stops = ({ requests }) =>
    requests.flatMap(({ stop }) => (stop ? [[stop.hook_active, stop.continuations]] : []));

  test('keeps the turn going until it relents', async () => {
    const again = { ...on('Stop'), sh: `grep -q '"hook_active":true' || ${keepGoing}` };
    const played = await play([prompt, { do: 'stop' }, bash('ls'), { do: 'stop' }], { again });
    expect(played.steps.map(({ outcome }) => outcome)).toEqual([
      'accepted',
      'asked to keep going: Tests fail',
      'ran',
      'turn ended',
    ]);
    expect(stops(played)).toEqual([
      [false, 0],
      [true, 1],
    ]);
  });

  test('for ever is reported after one implied continuation', async () => {
    const played = await play([prompt], { again: { ...on('Stop'), sh: keepGoing } });
    expect([stops(played).length, ...codes(played.warnings)]).toEqual([2, 'stop_never_relents']);
  });

  test.each(['error', 'max_steps'])('cannot continue a turn that ends with %s', async (status) => {
    const played = await play([prompt, { do: 'stop', status, text: 'No more' }], {
      again: { ...on('Stop'), sh: keepGoing },
    });
    expect(played.all.slice(2)).toEqual([`Stop ${status}`, 'SessionEnd']);
    expect(played.requests[2].run).toMatchObject({ status, message: 'No more' });
    expect(played.events[2].keepGoing).toBeUndefined();
  });

  test('cannot continue an interrupted turn', async () => {
    const played = await play([prompt, { do: 'interrupt' }], {
      again: { ...on('Stop'), sh: keepGoing },
    });
    expect([stops(played).length, ...played.warnings]).toEqual([1]);
  });
});

test('cancelling stops the running hook, plays no further step, and closes the conversation', async () => {
  const { call, home, written } = rig({ slow: { sh: 'sleep 60 & echo $! >pid; wait' } });
  const cancel = new AbortController();
  const script = JSON.stringify({ steps: [prompt, bash('a'), bash('b')] });
  const playing = call(
    'run.simulate',
    { target: {}, script, cwd: home.project },
    { signal: cancel.signal },
  );
  const pid = await written('pid');
  cancel.abort();
  const { events, steps } = await playing;
  expect(events.slice(2).map(({ request }) => describeEvent(request))).toEqual([
    'PreToolUse bash',
    'Stop cancelled',
    'SessionEnd',
  ]);
  expect(steps[2].outcome).toBe('cancelled');
  await expectGone(pid);
});

test.each([
  [[{ do: 'promt' }], /line 4.*Did you mean "prompt"/],
  [[{ do: 'prompt' }], /steps\[0\]\.input is missing/],
  [[prompt, bash('ls', { results: {} })], /Did you mean "result"/],
  [[{ ...prompt, note: '' }], /Use do, input or interrupt_after_ms/],
  [[bash('ls')], /put a "prompt" step before it/],
  [[prompt, { do: 'resume' }], /already open/],
  [[{ do: 'end' }, { do: 'end' }], /already ended/],
  ['{"version": 2, "steps": []}', /version is 2/],
])('the script %j is refused before anything runs', async (steps, message) => {
  await expect(play(steps)).rejects.toMatchObject({
    code: 'script_invalid',
    message: expect.stringMatching(message),
  });
});
