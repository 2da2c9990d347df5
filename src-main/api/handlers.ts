import type { App } from '#main/platform/app/app.ts';
import type { Progress } from '#shared/ipc/events.ts';
import type { Channel, Input, Output } from '#shared/ipc/table.ts';

export interface Call {
  app: App;
  /** Aborts when the caller cancels, disconnects or quits. */
  signal: AbortSignal;
  progress(progress: Progress): void;
}

export type Handler<C extends Channel> = (
  input: Input<C>,
  call: Call,
) => Output<C> | Promise<Output<C>>;

/** A handler for every request of one group; a missing one is a compile error. */
export type Handlers<Group extends string> = {
  [C in Extract<Channel, `${Group}.${string}`>]: Handler<C>;
};
