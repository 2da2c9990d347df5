import { existsSync } from 'node:fs';
import type { App } from '#main/platform/app/app.ts';
import { messageOf } from '#shared/errors.ts';
import { rawStorePath } from './raw/location.ts';
import { applyRetention } from './retention.ts';
import { receiptsDatabasePath, receiptsService } from './service.ts';

const POLL_EVERY_MS = 1000;
const PRUNE_EVERY_MS = 3_600_000;

/**
 * Keeps an open window up to date with a running Raw, once the user has imported its history, and
 * with commands that write to our database. It polls, because a write to a memory-mapped log does
 * not reach file watchers on every system; a poll that finds nothing costs two `stat` calls.
 */
class Follower {
  /** Why the last poll failed. */
  problem?: string;
  readonly #stop = new AbortController();
  #timer?: NodeJS.Timeout;
  #revision?: number;
  #prunedAt = 0;

  constructor(private readonly app: App) {
    // Made first, so that it is closed last.
    app.use(receiptsService);
    app.onClose(() => {
      this.#stop.abort();
      clearTimeout(this.#timer);
    });
    this.#schedule();
  }

  #schedule(): void {
    if (this.#stop.signal.aborted) return;
    this.#timer = setTimeout(async () => {
      const problem = await this.#poll().then(() => undefined, messageOf);
      if (problem !== this.problem) this.app.use(receiptsService).announceChange();
      this.problem = problem;
      this.#schedule();
    }, POLL_EVERY_MS).unref();
  }

  async #poll(): Promise<void> {
    const { app } = this;
    if (!existsSync(receiptsDatabasePath(app))) return;
    const service = app.use(receiptsService);
    const { worker } = service;
    const { signal } = this.#stop;
    const store = rawStorePath(app.workspace.home);
    const { followed, revision } = await worker.call('watch', store, { signal });
    if (revision !== this.#revision) service.announceChange();
    this.#revision = revision;
    // Progress is reported only when rows were read, which may have completed a receipt.
    const progress = () => service.announceChange();
    if (followed) await worker.call('sync', store, { signal, progress });
    if (signal.aborted || Date.now() - this.#prunedAt < PRUNE_EVERY_MS) return;
    this.#prunedAt = Date.now();
    await applyRetention(app);
  }
}

export const follower = (app: App) => new Follower(app);
