import { spawnSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { readdirSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { withAttachment } from '#main/dispatch/attachment.ts';
import { runningGroups } from '#main/process/groups.ts';
import { rig, when } from '../../support/rig.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const WARM_UP = 500;
const DISPATCHES = 10_000;
/** Under 200 bytes a dispatch, which is less than any one trace, timer or listener holds. */
const HEAP_SLACK = 2_000_000;

const hookFor = (word, keys) => ({ ...when('builtin/bash', 'command', `^${word} `), ...keys });
const HOOKS = {
  pass: hookFor('pass', { command: 'true', args: [] }),
  fail: hookFor('fail', { sh: 'echo why >&2; echo stray' }),
  hang: hookFor('hang', { command: 'sleep', args: ['60'], timeout_ms: 5 }),
  absent: hookFor('absent', { command: 'no-such-program' }),
};

function usage() {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const listing = spawnSync('ps', ['-A', '-o', 'ppid=,comm='], { encoding: 'utf8' }).stdout;
  const children = listing
    .split('\n')
    .filter((line) => parseInt(line) === process.pid && !line.endsWith('ps'));
  return { bytes: heapUsed + arrayBuffers, descriptors: readdirSync('/dev/fd').length, children };
}

test('10,000 dispatches leak no process, descriptor or memory', { timeout: 600_000 }, async () => {
  const { app, call } = rig(HOOKS);
  const { signal } = new AbortController();
  const ends = new Set();
  const [before, after] = await withAttachment(app, {}, { record: true }, async (attachment) => {
    async function dispatchMany(count) {
      for (let index = 0; index < count; index++) {
        const command = `${['fail', 'hang', 'absent'][index % 100] ?? 'pass'} ${index}`;
        const request = attachment.request({ event: 'PreToolUse', arguments: { command } });
        const { receipt } = (await attachment.dispatch(request, signal)).steps.find(
          (step) => step.receipt,
        );
        ends.add(receipt.code ?? receipt.outcome);
      }
      await attachment.settled();
      return usage();
    }
    return [await dispatchMany(WARM_UP), await dispatchMany(DISPATCHES)];
  });

  expect([...ends]).toEqual(['invalid_output', 'timeout', 'spawn', 'continued']);
  expect((await call('receipts.list', { filter: {} })).total).toBe(WARM_UP + DISPATCHES);
  expect([after.children, runningGroups.size, getEventListeners(signal, 'abort')]).toEqual([
    [],
    0,
    [],
  ]);
  expect(after.descriptors).toBeLessThanOrEqual(before.descriptors);
  expect(after.bytes - before.bytes).toBeLessThan(HEAP_SLACK);
});
