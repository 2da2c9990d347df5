import type { CallOptions } from '#renderer/api/client.ts';
import { Task } from '#renderer/ui/index.ts';
import type { Progress } from '#shared/ipc/events.ts';

/** Work that starts hooks. Unlike a `Load`, it never starts by itself, and still answers when stopped. */
export class Interruptible<Result> {
  result = $state.raw<Result>();
  progress = $state.raw<Progress>();
  readonly task = new Task();
  #abort?: AbortController;

  async start(work: (options: Required<CallOptions>) => Promise<Result>): Promise<void> {
    await this.task.run(async () => {
      this.#abort = new AbortController();
      const { signal } = this.#abort;
      this.progress = undefined;
      try {
        this.result = await work({ signal, onProgress: (progress) => (this.progress = progress) });
      } catch (error) {
        this.result = undefined;
        if (!signal.aborted) throw error;
      }
    });
  }

  readonly interrupt = (): void => this.#abort?.abort();
}
