import { on, type CallOptions } from '#renderer/api/client.ts';
import { Task } from '#renderer/ui/index.ts';
import type { Progress } from '#shared/ipc/events.ts';

interface RunInProgress {
  label: string;
  /** Where it was started. */
  address: string;
  interrupt(): void;
}

/** Work goes on when the user leaves its tab, so the title bar lists it. */
class Runs {
  inProgress = $state.raw<RunInProgress[]>([]);
}

export const runs = new Runs();

on('workspace.opened', () => {
  for (const run of runs.inProgress) run.interrupt();
});

/** Work that starts hooks. Unlike a `Load`, it never starts by itself, and still answers when stopped. */
export class Interruptible<Result> {
  result = $state.raw<Result>();
  progress = $state.raw<Progress>();
  readonly task = new Task();
  #abort?: AbortController;

  constructor(private readonly label = 'Running hooks') {}

  async start(work: (options: Required<CallOptions>) => Promise<Result>): Promise<void> {
    await this.task.run(async () => {
      this.#abort = new AbortController();
      const { signal } = this.#abort;
      this.progress = undefined;
      const run = { label: this.label, address: location.hash, interrupt: this.interrupt };
      runs.inProgress = [...runs.inProgress, run];
      try {
        this.result = await work({ signal, onProgress: (progress) => (this.progress = progress) });
      } catch (error) {
        this.result = undefined;
        if (!signal.aborted) throw error;
      } finally {
        runs.inProgress = runs.inProgress.filter((other) => other !== run);
      }
    });
  }

  readonly interrupt = (): void => this.#abort?.abort();
}
