import { readPaused } from '#main/agents/paused.ts';
import type { App } from '#main/app/app.ts';
import { withConfig } from '#main/config/edit.ts';
import { Library } from '#main/library/library.ts';
import { AppError } from '#shared/errors.ts';
import { listWords } from '#shared/text.ts';

/** Runs `work` under the config's lock, so that no agent can take the hook up meanwhile. */
export function refuseWhileUsed(app: App, id: string, work: () => Promise<void>): Promise<void> {
  return withConfig(app.workspace, async () => {
    const library = await Library.open(app);
    const ids = [id, ...library.aliasesOf(id)];
    const active = library.usersOf(id).map(({ name }) => name);
    const paused = (await readPaused(app, app.workspace.configPath))
      .filter(({ agent }) => library.config.agents.some(({ name }) => name === agent))
      .filter(({ entries }) => entries.some((entry) => entry.paused && ids.includes(entry.id)))
      .map(({ agent }) => `${agent} (paused)`);
    const agents = listWords([...active, ...paused], 'and', 5);
    if (agents)
      throw new AppError(
        'in_use',
        `${id} is used by ${agents}, so it was not deleted. Detach it first.`,
      );
    await work();
  });
}
