import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { describeError } from '../files/describe-error.ts';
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
  const running = new Map<number, { abort: AbortController; done: Promise<void> }>();
  const send = (message: FromWorker) => port.postMessage(message);

  async function answer(id: number, method: string, input: unknown, signal: AbortSignal) {
    const job: Job = { signal, progress: (progress) => send({ id, progress }) };
    try {
      send({ id, value: await methods[method]?.(input as never, job) });
    } catch (error) {
      send({ id, error: describeError(options.explain?.(error) ?? error) });
    }
  }

  port.on('message', async (message: ToWorker) => {
    if ('close' in message) {
      for (const { abort } of running.values()) abort.abort();
      await Promise.all([...running.values()].map(({ done }) => done));
      await options.onClose?.();
      port.close();
    } else if ('cancel' in message) {
      running.get(message.id)?.abort.abort();
    } else {
      const abort = new AbortController();
      const done = answer(message.id, message.method, message.input, abort.signal);
      running.set(message.id, { abort, done });
      await done;
      running.delete(message.id);
    }
  });
}
