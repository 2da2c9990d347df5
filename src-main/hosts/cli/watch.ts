import { EventEmitter, once } from 'node:events';
import { describeError } from '#main/platform/files/describe-error.ts';
import { versionKeeper } from '#main/workspace/version-keeper.ts';
import { workspaceWatcher } from '#main/workspace/watcher.ts';
import type { Report, Session } from './command.ts';
import { paint, print } from './terminal.ts';

/** A file that is half edited is a failed round, and not the end of the watch. */
function failure(cause: unknown): Report {
  const { code, message } = describeError(cause);
  return {
    json: { error: { code, message } },
    lines: [[paint('red', 'error: '), message]],
    exitCode: 1,
  };
}

/** Reports `run` now and after each change to the workspace, until the command is stopped. */
export async function repeatOnChange(
  { app, signal, report }: Session,
  run: () => Promise<Report>,
): Promise<void> {
  const changes = new EventEmitter();
  app.subscribe(({ event }) => changes.emit(event));
  app.use(versionKeeper).lookSoon();
  await app.use(workspaceWatcher).follow();
  while (!signal.aborted) {
    // Listening starts first, so that a change during the run leads to another. Only a stop rejects it.
    const changed = once(changes, 'workspace.changed', { signal }).catch(() => {});
    const result = await run().catch(failure);
    if (signal.aborted) return;
    report(result);
    print(process.stderr, [paint('dim', 'Watching for changes. Ctrl-C stops it.'), '']);
    await changed;
  }
}
