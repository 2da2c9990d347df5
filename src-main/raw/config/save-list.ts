import type { App } from '#main/platform/app/app.ts';
import { editHookList, inheritHooks, replaceHooks } from './hook-lists.ts';
import { activeIds, type Entry } from '#shared/agents/entries.ts';
import type { AgentView } from '#shared/config.ts';
import { AppError } from '#shared/errors.ts';
import type { Input } from '#shared/ipc/table.ts';
import { readPaused, writePaused } from './paused.ts';

const hasPaused = (entries: Entry[]) => entries.some(({ paused }) => paused);

/**
 * Two files change, and a crash between them must lose no hook. So a hook counts as paused from
 * before it leaves the config until after it is back; while both have it, the config wins.
 */
export async function saveList(
  app: App,
  { configPath, agent, entries, inherits, expected }: Input<'agents.save'>,
): Promise<void> {
  // A list with nothing paused can be saved even while our own file is damaged.
  const lists = await readPaused(app, configPath).catch((error: unknown) => {
    if (hasPaused(entries)) throw error;
    return [];
  });
  const before = lists.find((list) => list.agent === agent)?.entries ?? [];
  const wasPaused = (id: string) => before.some((entry) => entry.id === id && entry.paused);
  const remember = async (list: Entry[]) => {
    if (hasPaused(before) || hasPaused(entries))
      await writePaused(app, { configPath, agent, entries: list });
  };

  await remember(entries.map(({ id, paused }) => ({ id, paused: paused || wasPaused(id) })));
  try {
    if (configPath !== app.workspace.configPath)
      throw new AppError(
        'config_closed',
        `${configPath} is no longer open, so it was not changed.`,
      );
    if (inherits) await inheritHooks(app, agent, expected);
    else {
      // The window shows a repeated hook once.
      const replace = (current: AgentView) =>
        replaceHooks(
          { ...current, hooks: [...new Set(current.hooks)] },
          activeIds(entries),
          expected,
        );
      await editHookList(app, agent, replace, { override: true });
    }
  } catch (error) {
    await remember(before);
    throw error;
  }
  await remember(entries);
  // The config announces its own changes, but not ours.
  if (hasPaused(before) || hasPaused(entries)) app.emit('workspace.changed', null);
}
