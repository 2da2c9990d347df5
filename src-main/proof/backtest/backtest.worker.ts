import { workerData } from 'node:worker_threads';
import { explainDatabaseError } from '#main/history/db/errors.ts';
import type { Job } from '#main/platform/workers/protocol.ts';
import { breathe, serveWorker } from '#main/platform/workers/serve.ts';
import { CallIndex } from './call-index.ts';
import { Candidates } from './candidates.ts';
import { FilterTally } from './filter-tally.ts';
import { History } from './history.ts';
import { scan, type SeenCall } from './scan.ts';
import type { Query } from './sieve.ts';

const REPORT_EVERY_MS = 100;
const FORGET_AFTER_MS = 300_000;
const CANDIDATES_AT_ONCE = 2000;

const { path } = workerData as { path: string };
const history = new History(path);
let index: CallIndex | undefined;
const forgetting = setTimeout(() => (index = undefined), FORGET_AFTER_MS).unref();

function currentIndex(): CallIndex {
  forgetting.refresh();
  if (!index || index.revision !== history.revision()) index = new CallIndex(history);
  return index;
}

const meansOf = ({ hooks }: Query) => hooks.map(({ ids }) => history.meanDuration(ids));

async function collect(query: Query, limit: number, job: Job) {
  const calls = currentIndex();
  const [tally, candidates] = [new FilterTally(calls, query, limit), new Candidates(calls, query)];
  const visit = (call: SeenCall) => {
    tally.visit(call);
    candidates.visit(call);
  };
  await scan(calls, query, { visit }, job);
  return { tally, candidates: candidates.all };
}

const methods = {
  async filters({ query, limit }: { query: Query; limit: number }, job: Job) {
    const calls = currentIndex();
    const means = meansOf(query);
    const tally = new FilterTally(calls, query, limit);
    let nextReport = 0;
    function pause() {
      const partial = performance.now() >= nextReport && tally.result(means);
      if (!partial || partial.calls === 0) return;
      job.progress({ done: partial.calls, note: 'Reading calls', partial });
      nextReport = performance.now() + REPORT_EVERY_MS;
    }
    await scan(calls, query, { visit: (call) => tally.visit(call), pause }, job);
    return tally.result(means);
  },

  async plan(query: Query, job: Job) {
    const running = (await collect(query, 0, job)).candidates.filter(({ runs }) => runs > 0);
    return { requests: running.length, runs: running.reduce((sum, { runs }) => sum + runs, 0) };
  },

  /** The candidates go ahead as progress, in pieces small enough not to stall the main thread. */
  async candidates({ query, limit }: { query: Query; limit: number }, job: Job) {
    const { tally, candidates } = await collect(query, limit, job);
    for (let done = 0; done < candidates.length; done += CANDIDATES_AT_ONCE) {
      job.progress({ done, partial: candidates.slice(done, done + CANDIDATES_AT_ONCE) });
      await breathe(job);
    }
    return tally.result(meansOf(query));
  },
};

export type BacktestMethods = typeof methods;

serveWorker(methods, {
  explain(error) {
    // A reading that failed part-way must not pass for the whole history next time.
    if (!(error instanceof Error && error.name === 'AbortError')) index = undefined;
    return explainDatabaseError(error, path);
  },
  onClose: () => history.close(),
});
