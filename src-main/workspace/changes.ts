import type { App } from '#main/platform/app/app.ts';

/** The only sender of `workspace.changed`, so that a write which the watcher also sees is sent once. */
class Changes {
  /** Describes the watched files as they are now. Set once there is a watcher. */
  fingerprint?: () => Promise<string>;
  /** Does work with no folder watched. Set once there is a watcher. */
  unwatched?: <T>(work: () => Promise<T>) => Promise<T>;
  readonly #writes = new Set<Promise<unknown>>();
  /** The fingerprint after our latest write, until another program changes something. */
  #written?: string;

  constructor(private readonly app: App) {}

  /** Announces one of our own writes once it has succeeded. */
  announceAfter<T>(write: Promise<T>): Promise<T> {
    const announced = write.then(async (result) => {
      this.#written = await this.fingerprint?.();
      this.app.emit('workspace.changed', null);
      return result;
    });
    this.#writes.add(announced);
    return announced.finally(() => this.#writes.delete(announced));
  }

  /** Waits for our own writes that are under way. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#writes);
  }

  /** Announces what the watcher saw, unless the files are as our latest write left them. */
  async announceIfNew(): Promise<void> {
    const current = await this.fingerprint?.();
    if (this.#writes.size) {
      await this.settled();
      return this.announceIfNew();
    }
    if (current === this.#written) return;
    this.#written = undefined;
    this.app.emit('workspace.changed', null);
  }
}

export const workspaceChanges = (app: App) => new Changes(app);

/** Wraps the handler of a request that writes to the config, a hook or the installed packages. */
export function announcing<Input, Call extends { app: App }, Output>(
  handler: (input: Input, call: Call) => Promise<Output>,
) {
  return (input: Input, call: Call) =>
    call.app.use(workspaceChanges).announceAfter(handler(input, call));
}

/** As `announcing`, for a request that moves a hook's folder, which Windows refuses while it is watched. */
export function movingFolder<Input, Call extends { app: App }, Output>(
  handler: (input: Input, call: Call) => Promise<Output>,
) {
  return announcing((input: Input, call: Call) => {
    const work = () => handler(input, call);
    return call.app.use(workspaceChanges).unwatched?.(work) ?? work();
  });
}
