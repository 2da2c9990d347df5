import { availableParallelism } from 'node:os';
import { replay } from '#main/proof/backtest/replay.ts';
import { backtestWorker, queryFor } from '#main/proof/backtest/service.ts';
import { makePlan } from '#main/run/plan.ts';
import { unlockSecrets } from '#main/platform/secrets/unlock.ts';
import type { Progress } from '#shared/ipc/events.ts';
import type { Handlers } from './handlers.ts';

const DEFAULT_LIMIT = 20;

export const handlers: Handlers<'backtest'> = {
  async 'backtest.filters'({ target, limit = DEFAULT_LIMIT, ...range }, { app, signal, progress }) {
    const query = await queryFor(app, await makePlan(app, target), range);
    const { mask } = await unlockSecrets(app);
    const job = { signal, progress: (update: Progress) => progress(mask(update)) };
    return mask(await backtestWorker(app).call('filters', { query, limit }, job));
  },

  async 'backtest.plan'({ target, ...range }, { app, ...job }) {
    const query = await queryFor(app, await makePlan(app, target), range);
    const size = await backtestWorker(app).call('plan', query, job);
    return { ...size, parallel: availableParallelism() };
  },

  async 'backtest.run'({ limit = DEFAULT_LIMIT, ...input }, { app, ...job }) {
    const { mask } = await unlockSecrets(app);
    return mask(await replay(app, { ...input, limit }, job));
  },
};
