import type { App } from '#main/platform/app/app.ts';
import type { Job } from '#main/platform/workers/protocol.ts';
import type { Channel, Input, Output } from '#shared/ipc/table.ts';

export interface Call extends Job {
  app: App;
}

export type Handler<C extends Channel> = (
  input: Input<C>,
  call: Call,
) => Output<C> | Promise<Output<C>>;

/** A handler for every request of one group; a missing one is a compile error. */
export type Handlers<Group extends string> = {
  [C in Extract<Channel, `${Group}.${string}`>]: Handler<C>;
};
