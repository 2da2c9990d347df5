import type { App } from '#main/platform/app/app.ts';
import { requireAgent } from '#main/raw/config/view.ts';
import type { Plan } from '#main/run/plan.ts';
import { Library } from '#main/raw/library.ts';
import { receiptsDatabasePath } from '#main/history/service.ts';
import { WorkerClient } from '#main/platform/workers/client.ts';
import type { Input } from '#shared/ipc/table.ts';
import { memoize } from '#shared/memoize.ts';
import type { BacktestMethods } from './backtest.worker.ts';
import type { Query } from './filters.ts';

const workers = (app: App) =>
  memoize((path: string) => {
    const worker = new WorkerClient<BacktestMethods>(app.workerFile('backtest'), 'The backtest', {
      workerData: { path },
    });
    app.onClose(() => worker.close());
    return worker;
  });

/** A thread of its own, so that an import or a timeline query never holds up a keystroke. */
export function backtestWorker(app: App): WorkerClient<BacktestMethods> {
  return app.use(workers)(receiptsDatabasePath(app));
}

export async function queryFor(
  app: App,
  { agent, hooks, tools }: Plan,
  { since, until, subscription }: Omit<Input<'backtest.filters'>, 'target'>,
): Promise<Query> {
  const library = await Library.open(app);
  return {
    agent,
    since,
    until,
    tools,
    rules: agent === undefined ? [] : requireAgent(library.config, agent).rules,
    hooks: hooks.map(({ id, manifest }) => ({
      id,
      ids: [id, ...library.aliasesOf(id)],
      events: manifest.events.filter((_, at) => subscription === undefined || at === subscription),
    })),
  };
}
