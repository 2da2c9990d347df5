import { availableParallelism } from 'node:os';
import { tryRules } from '#main/authoring/agent-rules.ts';
import { replay } from '#main/proof/backtest/replay.ts';
import { backtestWorker, queryFor } from '#main/proof/backtest/service.ts';
import { requireAgent } from '#main/raw/config/view.ts';
import { Library } from '#main/raw/library.ts';
import { makePlan } from '#main/run/plan.ts';
import type { Handlers } from './handlers.ts';

const DEFAULT_LIMIT = 20;

export const handlers: Handlers<'backtest'> = {
  async 'backtest.filters'({ target, limit = DEFAULT_LIMIT, ...range }, { app, ...job }) {
    const query = await queryFor(app, await makePlan(app, target), range);
    return backtestWorker(app).call('filters', { query, limit }, job);
  },

  async 'backtest.rules'({ agent, rules }, { app, ...job }) {
    const tried = rules && (await tryRules(app, { agent, rules }));
    const library = tried?.after.library ?? (await Library.open(app));
    const { tools, policy } = await library.toolsOf(requireAgent(library.config, agent));
    const query = { workspace: app.workspace, agent, hooks: [], tools, rules: policy.rules };
    return backtestWorker(app).call('rules', query, job);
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
