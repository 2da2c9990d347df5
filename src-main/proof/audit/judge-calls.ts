import { saveJudgedBlock } from '#main/history/db/call-blocks.ts';
import { sqliteTrouble } from '#main/history/db/errors.ts';
import type { DatabaseFile } from '#main/history/db/open.ts';
import type { Job } from '#main/platform/workers/protocol.ts';
import { breathe } from '#main/platform/workers/serve.ts';
import { PENDING, type Block, type CallTable } from './call-table.ts';
import { verdictOf } from './verdict.ts';

const CALLS_IN_STEP = 500;
export const STEP_MS = 30;
const REPORT_EVERY_MS = 250;
const SAVE_EVERY_MS = 2000;

/** Gives a function that does `work` at most once in each `ms`, and first after `delay`. */
function atIntervals(ms: number, work: () => void, delay = ms): () => void {
  let next = performance.now() + delay;
  return () => {
    if (performance.now() < next) return;
    work();
    next = performance.now() + ms;
  };
}

/** Takes steps until one says that nothing is left, with reports and other requests between them. */
export async function inSteps(step: () => boolean, report: () => void, job: Job): Promise<void> {
  const reportSometimes = atIntervals(REPORT_EVERY_MS, report, STEP_MS);
  while (step()) {
    reportSometimes();
    await breathe(job);
  }
}

function pendingIn({ calls }: CallTable, { start, end }: Block): number[] {
  const positions = [];
  for (let position = end - 1; position >= start; position--) {
    if (calls.verdict[position] === PENDING) positions.push(position);
  }
  return positions;
}

/** Judges the calls that have no verdict, and stores the verdicts. Several requests can share it. */
export class Judge {
  /** Blocks whose calls all have a verdict. */
  readonly #finished = new WeakSet<Block>();

  constructor(
    private readonly table: CallTable,
    private readonly file: DatabaseFile,
  ) {}

  /** Gives `result` once no call is left. What was judged is kept even when it is cancelled. */
  async all<Result>(job: Job, result: () => Result, partial?: () => unknown): Promise<Result> {
    const { table } = this;
    const saveSometimes = atIntervals(SAVE_EVERY_MS, () => this.#save());
    const step = () => {
      saveSometimes();
      return table.read(() => this.some());
    };
    const report = () => {
      const done = table.blocks
        .filter((block) => this.#isFinished(block))
        .reduce((sum, { start, end }) => sum + end - start, 0);
      job.progress({ done, total: table.length, note: 'Judging calls', partial: partial?.() });
    };
    try {
      await inSteps(step, report, job);
      return result();
    } finally {
      this.#save();
    }
  }

  #isFinished(block: Block): boolean {
    return block.saved || this.#finished.has(block);
  }

  /** Judges a few, of the latest conversations first, inside `table.read`. False if none was left. */
  some(): boolean {
    const { table } = this;
    const positions: number[] = [];
    for (let index = table.blocks.length - 1; index >= 0; index--) {
      const block = table.blocks[index]!;
      if (this.#isFinished(block)) continue;
      const pending = pendingIn(table, block);
      if (pending.length === 0) this.#finished.add(block);
      if (positions.push(...pending) >= CALLS_IN_STEP) break;
    }
    const deadline = performance.now() + STEP_MS;
    for (const [position, call] of table.recorded(positions)) {
      table.setVerdict(position, verdictOf(call, table.user));
      if (performance.now() > deadline) break;
    }
    return positions.length > 0;
  }

  #save(): void {
    const blocks = this.table.blocks.filter((block) => !block.saved && this.#finished.has(block));
    if (blocks.length === 0) return;
    try {
      const db = this.file.open();
      db.write(() => {
        for (const block of blocks) saveJudgedBlock(db, block.id, this.table.judgedBlock(block));
      });
      for (const block of blocks) block.saved = true;
    } catch (error) {
      // Storing only spares later work, so a full disk or a read-only file does not stop an audit.
      if (!['busy', 'full', 'read_only'].includes(sqliteTrouble(error) ?? '')) throw error;
    }
  }
}
