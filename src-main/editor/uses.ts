import type { App } from '#main/app/app.ts';
import { withConfig } from '#main/config/edit.ts';
import { Library } from '#main/library/library.ts';
import { AppError } from '#shared/errors.ts';
import { listWords } from '#shared/text.ts';

/** Runs `work` under the config's lock, so that no agent can take the hook up meanwhile. */
export function refuseWhileUsed(app: App, id: string, work: () => Promise<void>): Promise<void> {
  return withConfig(app.workspace, async () => {
    const agents = (await Library.open(app)).usersOf(id).map(({ name }) => name);
    if (!agents.length) return work();
    throw new AppError(
      'in_use',
      `${id} was not deleted, because ${listWords(agents, 'and', 5)} would not start without it. Detach it first.`,
    );
  });
}
