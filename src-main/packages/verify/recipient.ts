import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { App } from '#main/platform/app/app.ts';
import { hookEnvironment } from '#main/platform/process/environment.ts';
import { withScratchFolder } from '../scratch.ts';

/** Calls `work` with an app whose home is empty and temporary. It keeps the author's PATH. */
export function withRecipient<T>(author: App, work: (recipient: App) => Promise<T>): Promise<T> {
  return withScratchFolder(async (scratch) => {
    const home = join(scratch, 'recipient');
    await mkdir(home);
    const { RAW_AGENT, ...inherited } = await author.use(hookEnvironment);
    const recipient = new App(
      { kind: author.host.kind, root: author.host.root },
      {
        ...inherited,
        HOME: home,
        USERPROFILE: home,
        XDG_CONFIG_HOME: join(home, '.config'),
        XDG_STATE_HOME: join(home, '.local', 'state'),
        XDG_DATA_HOME: join(home, '.local', 'share'),
        XDG_CACHE_HOME: join(home, '.cache'),
      },
    );
    try {
      return await work(recipient);
    } finally {
      await recipient.close();
    }
  });
}
