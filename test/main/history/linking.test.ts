import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { History } from '#main/history/query/calls.ts';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import { RawHistory } from '../../support/raw-history.ts';

const BASH = 'builtin/bash';
const WRITE = 'builtin/write_file';
const DENIED = { id: 'local/guard', outcome: 'denied' };

/** Every script is imported whole, and again with a sync after each row; both must read the same. */
describe.each(['at once', 'row by row'])('imported %s', (pace) => {
  async function play(script) {
    const home = new TestHome();
    const { call } = openApp(home);
    const history = new RawHistory(home);
    const writes = [];
    const talk = history.conversation();
    const run = history.run.bind(history);
    history.run = (...write) => writes.push(write);
    script(talk, history);
    let skipped = 0;
    for (const write of writes) {
      run(...write);
      if (pace === 'row by row') skipped += (await call('receipts.sync')).skipped;
    }
    skipped += (await call('receipts.sync')).skipped;

    const receipts = (await call('receipts.list')).receipts.reverse();
    const reader = new History(join(home.stateDir, 'receipts.sqlite'));
    const calls = [...reader.calls()]
      .flatMap(({ kinds, projects, argumentIds }) =>
        JSON.parse(reader.argumentsOf(argumentIds)).map((args, row) => ({
          ...kinds[row],
          cwd: projects[row],
          replayable: argumentIds[row] > 0,
          arguments: args,
        })),
      )
      .reverse();
    reader.close();
    const commands = receipts.map(({ tool }) => tool?.arguments?.command);
    return { receipts, calls, commands, skipped, call, home };
  }

  test('receipts get their call, and a denial its reason', async () => {
    const { receipts, calls, commands, home } = await play((talk) => {
      talk.call(BASH, { command: 'ls' }, { pre: ['local/audit'], post: ['local/audit'] });
      talk.call(BASH, { command: 'rm x' }, { pre: ['local/audit', DENIED], reason: 'Ask first' });
      talk.call(
        BASH,
        { command: 'pwd' },
        { pre: [{ id: 'local/guard', outcome: 'error', code: 'timeout' }], reason: 'timed out' },
      );
    });
    expect(commands).toEqual(['ls', 'ls', 'rm x', 'rm x', 'pwd']);
    expect(receipts.map(({ reason }) => reason)).toEqual([
      undefined,
      undefined,
      undefined,
      'Ask first',
      undefined,
    ]);
    expect(calls).toMatchObject([
      { outcome: 'ran', agent: 'coder', replayable: true, cwd: home.project },
      { outcome: 'denied', hook: 'local/guard' },
      { outcome: 'hook_error', hook: 'local/guard' },
    ]);
  });

  test('calls that no hook saw are kept, with what became of them', async () => {
    const { receipts, calls } = await play((talk) => {
      talk.call(BASH, { command: 'a' });
      talk
        .toolCall('b', BASH, { command: 'b' }, { started: false })
        .toolResult('b', BASH, { code: 'tool_denied' });
      talk
        .toolCall('c', BASH, { command: 'c' }, { started: false })
        .toolResult('c', BASH, { code: 'approval_denied' });
      talk.call(BASH, { command: 'd' }, { failed: true });
      talk.toolCall('e', BASH, { command: 'e' });
    });
    expect(receipts).toEqual([]);
    expect(calls.map(({ outcome }) => outcome)).toEqual([
      'ran',
      'refused',
      'declined',
      'failed',
      'unknown',
    ]);
  });

  test("an editor's calls, announced before their receipts, old rows too", async () => {
    const { receipts, commands, calls } = await play((talk) => {
      talk.row('tool_call', {
        update: { toolCallId: 'a', name: 'bash', rawInput: { command: 'one' } },
      });
      talk.row('tool_call', {
        display: {
          id: 'b',
          name: 'bash',
          identity: BASH,
          started: false,
          arguments: { command: 'two' },
        },
        update: { toolCallId: 'b', rawInput: { command: 'two' } },
      });
      talk.receipt('local/audit', 'PreToolUse').row('tool_result', { update: { toolCallId: 'a' } });
      talk.receipt('local/audit', 'PreToolUse').toolResult('b', BASH);
    });
    expect(commands).toEqual(['one', 'two']);
    expect(receipts[0].tool.identity).toBe(BASH);
    expect(calls.map(({ outcome }) => outcome)).toEqual(['ran', 'ran']);
  });

  test("a call ID that recurs in another turn, and a panel action's receipts, mislead nothing", async () => {
    const { commands, receipts } = await play((talk) => {
      talk.call(BASH, { command: 'one' }, { id: 'c0', pre: ['local/audit'] });
      talk.turn = undefined;
      talk.receipt('local/panel', 'PreToolUse');
      talk.turn = 'turn-2';
      talk.call(BASH, { command: 'two' }, { id: 'c0', pre: ['local/audit'] });
    });
    expect(commands).toEqual(['one', undefined, 'two']);
    expect(receipts[1].tool).toBeUndefined();
  });

  test("a background job's second gate belongs to the same call", async () => {
    const { receipts, calls, call } = await play((talk) => {
      talk.receipt('local/audit', 'PreToolUse').toolCall('a', BASH, { command: 'serve' });
      talk.receipt('local/audit', 'PreToolUse').receipt('local/guard', 'PreToolUse', DENIED);
      talk.toolResult('a', BASH, { code: 'hook_denied', text: 'No jobs' });
    });
    expect(receipts.map(({ call }) => call)).toEqual([2, 2, 2]);
    expect(receipts[2].reason).toBe('No jobs');
    expect(calls).toMatchObject([{ outcome: 'denied' }]);
    const { events } = await call('receipts.conversation', { around: receipts[0].key });
    expect(events.map(({ receipts, totalMs }) => [receipts.length, totalMs])).toEqual([
      [1, 10],
      [2, 20],
    ]);
  });

  test('a prompt goes to its own receipts, never to those of a blocked one', async () => {
    const { receipts } = await play((talk) => {
      talk.turn = undefined;
      talk
        .receipt('local/audit', 'UserPromptSubmit')
        .receipt('local/guard', 'UserPromptSubmit', DENIED);
      talk.receipt('local/audit', 'UserPromptSubmit');
      talk.user([{ type: 'text', text: 'Fix it' }, { type: 'image' }]);
      talk.receipt('local/guard', 'UserPromptSubmit', DENIED);
      talk.row('run_end', { result: { status: 'error', message: 'That is a token' } });
    });
    expect(receipts.map(({ input }) => input)).toEqual([undefined, undefined, 'Fix it', undefined]);
    expect(receipts[3].reason).toBe('That is a token');
  });

  test('abridged arguments are rebuilt only when they are beyond doubt', async () => {
    const said = (id, args) => ({
      role: 'assistant',
      toolCalls: [{ id, name: 'write_file', arguments: args }],
    });
    const { calls, receipts, call } = await play((talk) => {
      const write = (id) =>
        talk.call(WRITE, { path: id, content_bytes: 2 }, { id, pre: ['local/audit'] });
      talk.context(said('alias', { file_path: 'alias', text: 'é' }));
      write('alias');
      talk.context({ role: 'tool', callId: 'alias', arguments: { path: 'alias', content: 'é' } });
      talk.context(said('other-size', { path: 'other-size', content: 'abc' }));
      write('other-size');
      talk.context(said('twice', { path: 'twice', content: 'aa' }));
      talk.context(said('twice', { path: 'twice', content: 'bb' }));
      write('twice');
      write('compacted');
    });
    expect(calls.map(({ replayable }) => replayable)).toEqual([true, false, false, false]);
    expect(calls[3].arguments).toEqual({ path: 'compacted', content_bytes: 2 });
    expect(await call('receipts.detail', { key: receipts[0].key })).toMatchObject({
      replayable: true,
      tool: { arguments: { path: 'alias', content: 'é' } },
    });
    expect((await call('receipts.detail', { key: receipts[3].key })).replayable).toBe(false);
  });

  test('large values are read from their blobs', async () => {
    const long = 'x'.repeat(70_000);
    const { commands } = await play((talk, history) => {
      talk.call(BASH, { command: long }, { pre: ['local/audit'] });
      const value = {
        turnId: talk.turn,
        display: { id: 'r', identity: BASH, arguments: { command: null } },
      };
      const refs = [
        { path: ['display', 'arguments', 'command'], id: history.blob('"from a ref"') },
      ];
      talk.receipt('local/audit', 'PreToolUse');
      talk.row('tool_call', `@payload:${history.blob(`@refs:${JSON.stringify({ value, refs })}`)}`);
      talk.toolResult('r', BASH);
    });
    expect(commands).toEqual([long, 'from a ref']);
  });

  test('unreadable rows are counted once and stop nothing', async () => {
    const receipt = JSON.stringify({
      id: 'local/outside',
      event: 'Stop',
      outcome: 'continued',
      durationMs: 1,
    });
    const { receipts, skipped } = await play((talk, history) => {
      talk
        .row('hook_event', '{"id":')
        .row('hook_event', '@payload:missing')
        .row('hook_event', { id: 7 });
      talk.row('hook_event', `@payload:${history.blob(receipt, '../outside.json')}`);
      talk.row('a_new_kind', 'not even JSON').receipt('local/audit', 'Stop', { aNewKey: 1 });
    });
    expect(skipped).toBe(4);
    expect(receipts.map(({ id }) => id)).toEqual(['local/audit']);
  });
});
