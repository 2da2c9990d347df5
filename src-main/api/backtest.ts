import { availableParallelism } from 'node:os';
import { replay } from '#main/proof/backtest/replay.ts';
import { backtestWorker, queryFor } from '#main/proof/backtest/service.ts';
import { makePlan } from '#main/run/plan.ts';
import type { Handlers } from './handlers.ts';

const DEFAULT_LIMIT = 20;

export const handlers: Handlers<'backtest'> = {
  async 'backtest.filters'({ target, limit = DEFAULT_LIMIT, ...range }, { app, ...job }) {
    const query = await queryFor(app, await makePlan(app, target), range);
    return backtestWorker(app).call('filters', { query, limit }, job);
  },

  async 'backtest.plan'({ target, ...range }, { app, ...job }) {
    const query = await queryFor(app, await makePlan(app, target), range);
    const size = await backtestWorker(app).call('plan', query, job);
    return { ...size, parallel: availableParallelism() };
  },

  async 'backtest.run'({ limit = DEFAULT_LIMIT, ...input }, { app, ...job }) {
    return replay(app, { ...input, limit }, job);
  },
};
