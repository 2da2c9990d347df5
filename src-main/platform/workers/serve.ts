import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { RunningCalls } from '../running-calls.ts';
import type { FromWorker, Job, ToWorker, WorkerMethods } from './protocol.ts';

interface ServeOptions {
  /** Puts an error into words before it is sent. */
  explain?(error: unknown): unknown;
  /** Runs once every call has ended, before the thread does. */
  onClose?(): unknown;
}

/** Lets other calls and cancellations in. Long work awaits this between its steps. */
export async function breathe({ signal }: Job): Promise<void> {
  await setImmediate();
  signal.throwIfAborted();
}

/** Answers a `WorkerClient` from inside a worker thread. */
export function serveWorker(methods: WorkerMethods, options: ServeOptions = {}): void {
  const port = parentPort;
  if (!port) throw new Error('This file only runs as a worker thread.');
  const send = (message: FromWorker) => port.postMessage(message);
  const calls = new RunningCalls({
    answer: send,
    progress: (callId, progress) => send({ callId, progress }),
  });

  async function callMethod(method: string, input: unknown, job: Job) {
    try {
      return await methods[method]?.(input as never, job);
    } catch (error) {
      throw options.explain?.(error) ?? error;
    }
  }

  port.on('message', async (message: ToWorker) => {
    if ('close' in message) {
      await calls.cancelAll();
      await options.onClose?.();
      port.close();
    } else if ('cancel' in message) {
      calls.cancel(message.callId);
    } else {
      const { callId, method, input } = message;
      calls.start(callId, `worker ${method}`, (job) => callMethod(method, input, job));
    }
  });
}
