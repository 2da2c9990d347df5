import { once } from 'node:events';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { watch, type FSWatcher } from 'chokidar';
import type { App } from '#main/platform/app/app.ts';
import { AppError, messageOf } from '#shared/errors.ts';
import { BULKY, isUnwatched, watchedPaths } from './watched-paths.ts';

/** A save or a checkout is many events; they are told as one. */
const SETTLE_MS = 100;
const MAX_DEPTH = 6;

/** Sends `workspace.changed` when any program touches the open config, its hooks or its packages. */
class WorkspaceWatcher {
  #watcher?: FSWatcher;
  #paths: string[] = [];
  #timer?: NodeJS.Timeout;
  #queue = Promise.resolve();
  #closed = false;

  constructor(private readonly app: App) {
    app.onClose(async () => {
      this.#closed = true;
      clearTimeout(this.#timer);
      await this.#queue;
      await this.#watcher?.close();
    });
  }

  /** Watches the open workspace, in place of any before it. */
  follow(): Promise<void> {
    const done = this.#queue.then(() => this.#retarget());
    this.#queue = done.catch(() => {});
    return done;
  }

  async #retarget(): Promise<void> {
    const paths = await watchedPaths(this.app.workspace);
    if (this.#closed || isDeepStrictEqual(paths, this.#paths)) return;
    await this.#watcher?.close();
    this.#paths = paths;
    const watcher = (this.#watcher = watch(paths, {
      ignored: (path) => isUnwatched(paths, resolve(path)),
      ignoreInitial: true,
      ignorePermissionErrors: true,
      followSymlinks: false,
      depth: MAX_DEPTH,
    }));
    watcher.on('all', () => this.#changed());
    // Only the system's own events tell of a new mode, or of a bulky folder coming or going.
    watcher.on('raw', (_event, name, details) => {
      const { watchedPath } = details as { watchedPath?: string };
      if (!name || !watchedPath) return;
      const path = resolve(join(watchedPath, name));
      if (!isUnwatched(paths, BULKY.test(basename(path)) ? dirname(path) : path)) this.#changed();
    });
    // Once it is under way, a folder that cannot be watched leaves the others working.
    watcher.on('error', () => {});
    await once(watcher, 'ready').catch((error: unknown) => {
      throw new AppError(
        'watch_failed',
        `Changes by other programs may not show until you choose "Reload from disk": ${messageOf(error)}`,
      );
    });
  }

  #changed(): void {
    if (this.#closed) return;
    this.#timer ??= setTimeout(async () => {
      this.#timer = undefined;
      // The change may have moved a link or linked a package.
      await this.follow().catch(() => {});
      this.app.emit('workspace.changed', null);
    }, SETTLE_MS);
  }
}

export const workspaceWatcher = (app: App) => new WorkspaceWatcher(app);
