import { workerData } from 'node:worker_threads';
import { explainDatabaseError } from '#main/receipts/db/errors.ts';
import { RecordedCalls } from '#main/receipts/recorded-calls.ts';
import type { Job } from '#main/workers/protocol.ts';
import { breathe, serveWorker } from '#main/workers/serve.ts';
import { CallIndex } from './call-index.ts';
import { Candidates } from './candidates.ts';
import { meanDurations } from './durations.ts';
import { FilterTally } from './filter-tally.ts';
import { scan, type Visitor } from './scan.ts';
import type { Query } from './sieve.ts';

const REPORT_EVERY_MS = 100;
const FORGET_AFTER_MS = 300_000;
const CANDIDATES_AT_ONCE = 2000;

const { path } = workerData as { path: string };
let source: RecordedCalls | undefined;
let index: CallIndex | undefined;
const forgetting = setTimeout(() => (index = undefined), FORGET_AFTER_MS).unref();

function currentIndex(): CallIndex {
  forgetting.refresh();
  // An empty revision means that there was no database; there may be one now.
  if (!source?.revision()) source = new RecordedCalls(path);
  if (index?.revision !== source.revision()) index = new CallIndex(source);
  return index;
}

async function collect(query: Query, limit: number, job: Job) {
  const calls = currentIndex();
  const [tally, candidates] = [new FilterTally(calls, query, limit), new Candidates(calls, query)];
  const visit: Visitor['visit'] = (...seen) => {
    tally.add(...seen);
    candidates.add(...seen);
  };
  await scan(calls, query, { visit, pause() {} }, job);
  return { tally, candidates: candidates.all };
}

const methods = {
  async filters({ query, limit }: { query: Query; limit: number }, job: Job) {
    const calls = currentIndex();
    const means = meanDurations(path, query.hooks);
    const tally = new FilterTally(calls, query, limit);
    let nextReport = 0;
    function pause() {
      const partial = performance.now() >= nextReport && tally.result(means);
      if (!partial || partial.calls === 0) return;
      job.progress({ done: partial.calls, note: 'Reading calls', partial });
      nextReport = performance.now() + REPORT_EVERY_MS;
    }
    await scan(calls, query, { visit: tally.add.bind(tally), pause }, job);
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
    return tally.result(meanDurations(path, query.hooks));
  },
};

export type BacktestMethods = typeof methods;

serveWorker(methods, {
  explain(error) {
    // A reading that failed part-way must not pass for the whole history next time.
    if (!(error instanceof Error && error.name === 'AbortError')) index = undefined;
    return explainDatabaseError(error, path);
  },
  onClose: () => source?.close(),
});
