import { expect, test } from 'vitest';
import { expectGone, on, rig, statuses } from '../../support/rig.ts';

const HANG = 'sleep 60 & echo $! >pid; wait';

/** Fires, and interrupts once the first hook has written `pid`. */
async function interrupted(event, scripts) {
  const hooks = scripts.map((sh, index) => [`h${index}`, { ...on(event), sh }]);
  const { fire, written, home, inProject } = rig(Object.fromEntries(hooks));
  const interrupt = new AbortController();
  const firing = fire({ event }, { signal: interrupt.signal });
  const pid = await written('pid');
  interrupt.abort();
  home.write(inProject('interrupted'), '');
  const trace = await firing;
  await expectGone(pid);
  return {
    ...trace,
    ends: trace.steps.map(({ receipt, status }) => receipt?.code ?? receipt?.outcome ?? status),
  };
}

test('a gate is aborted, and nothing of it survives', async () => {
  const { verdict, ends } = await interrupted('PreToolUse', [HANG, 'exit 0']);
  expect([verdict, ...ends]).toEqual(['error', 'aborted', 'not_reached']);
});

test('a notification may finish', async () => {
  const finishing = 'echo $$ >pid; until [ -e interrupted ]; do sleep 0.02; done';
  expect((await interrupted('Stop', [finishing, 'exit 0'])).ends).toEqual([
    'continued',
    'continued',
  ]);
});

test('a notification that hangs is cut off, and the rest share one window', async () => {
  const { verdict, ends, steps } = await interrupted('Stop', [
    HANG,
    'exit 0',
    'sleep 60',
    'exit 0',
  ]);
  expect([verdict, ...ends]).toEqual([
    'continue',
    'timeout',
    'continued',
    'timeout',
    'not_reached',
  ]);
  expect(steps[0].hints).toMatchObject([{ code: 'interrupt_window' }]);
});

test('a gate that is already interrupted starts nothing', async () => {
  const trace = await rig({ gate: {} }).fire({}, { signal: AbortSignal.abort() });
  expect([trace.verdict, ...statuses(trace)]).toEqual(['error', 'not_reached']);
});
