import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  faultLogPath,
  recentFaults,
  reportError,
  startFaultLog,
} from '#main/platform/fault-log.ts';
import { WorkerClient } from '#main/platform/workers/client.ts';
import { onCleanUp, TestHome } from '../../../support/home.ts';

const home = new TestHome({ keep: true });
afterAll(() => home.remove());

beforeAll(async () => {
  await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      ssr: 'test/main/platform/workers/fixture-worker.ts',
      outDir: home.project,
      rolldownOptions: { output: { entryFileNames: 'worker.mjs' } },
    },
  });
});

function startWorker() {
  const client = new WorkerClient(join(home.project, 'worker.mjs'), 'The helper');
  onCleanUp(() => client.close());
  return client;
}

test('carries values and coded errors back', async () => {
  const worker = startWorker();
  expect(await worker.call('echo', { a: [1] })).toEqual({ a: [1] });
  await expect(worker.call('refuse')).rejects.toMatchObject({
    code: 'refused',
    details: { why: 'asked to' },
  });
});

test('reports progress, and cancels one call without the others', async () => {
  const worker = startWorker();
  const abort = new AbortController();
  const progress = ({ done }) => done === 3 && abort.abort();
  const [spun, echoed] = await Promise.allSettled([
    worker.call('spin', null, { signal: abort.signal, progress }),
    worker.call('echo', 'still here'),
  ]);
  expect(spun.reason.code).toBe('cancelled');
  expect(echoed.value).toBe('still here');
});

test('a crash fails every open call with its cause, and the next call starts afresh', async () => {
  const worker = startWorker();
  const calls = await Promise.allSettled([worker.call('spin'), worker.call('crash')]);
  for (const { reason } of calls) {
    expect(reason.code).toBe('worker_crashed');
    expect(reason.message).toMatch(/^The helper stopped unexpectedly \(out of luck\)/);
  }
  expect(await worker.call('echo', 1)).toBe(1);
});

test('closing cancels what is running', async () => {
  const worker = startWorker();
  const spinning = expect(worker.call('spin')).rejects.toMatchObject({ code: 'cancelled' });
  await worker.close();
  await spinning;
});

test('a fault and a crash are each logged once, with the stack from inside the worker', async () => {
  const { stateDir } = new TestHome();
  startFaultLog(stateDir, '1.2.3');
  const worker = startWorker();
  for (const method of ['fail', 'crash']) {
    const error = await worker.call(method, 'hunter2').catch((error) => reportError('app', error));
    expect(error.message).toContain(`logged in ${faultLogPath(stateDir)}`);
  }
  const faults = await recentFaults(stateDir, 10);
  expect(faults.map(({ source }) => source)).toEqual(['worker fail', 'The helper']);
  for (const { stack } of faults) expect(stack.join()).toContain('worker.mjs:');
  expect(JSON.stringify(faults)).not.toMatch(/hunter2|out of luck/);
});
