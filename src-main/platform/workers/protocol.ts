import type { ErrorData } from '#shared/errors.ts';
import type { Progress } from '#shared/ipc/events.ts';

export interface Job {
  /** A method sees a cancellation only when it yields: see `breathe`. */
  signal: AbortSignal;
  progress(progress: Progress): void;
}

/** What a worker offers. Inputs and results must survive structured cloning. */
export type WorkerMethods = Record<string, (input: never, job: Job) => unknown>;

export type ToWorker =
  { id: number; method: string; input: unknown } | { id: number; cancel: true } | { close: true };

export type FromWorker =
  | { id: number; value: unknown }
  | { id: number; error: ErrorData }
  | { id: number; progress: Progress };
