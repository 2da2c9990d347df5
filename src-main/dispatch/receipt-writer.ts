import { randomUUID } from 'node:crypto';
import type { App } from '#main/app/app.ts';
import { settingsFile } from '#main/app/settings.ts';
import { describeError } from '#main/files/describe-error.ts';
import { recordTestRuns } from '#main/receipts/record.ts';
import type { TestRunReceipt } from '#shared/hooks/receipt.ts';
import type { Trace } from '#shared/hooks/trace.ts';
import type { Plan } from './plan.ts';

/** Stores the receipts of one attachment while its next events go ahead. */
export class ReceiptWriter {
  static async open(app: App, plan: Plan, conversationId: string): Promise<ReceiptWriter> {
    // Settings that cannot be read are no opt-in, and no reason to withhold a verdict.
    const settings = await settingsFile(app)
      .read()
      .catch(() => undefined);
    return new ReceiptWriter(app, plan, conversationId, settings?.keepRunOutput === true);
  }

  readonly #pending = new Set<Promise<unknown>>();

  private constructor(
    private readonly app: App,
    private readonly plan: Plan,
    private readonly conversationId: string,
    private readonly keepOutput: boolean,
  ) {}

  add(trace: Trace): void {
    const receipts = this.#receiptsOf(trace);
    if (!receipts.length) return;
    const write: Promise<unknown> = recordTestRuns(this.app, receipts)
      .catch((error: unknown) => this.#warn(error))
      .then(() => this.#pending.delete(write));
    this.#pending.add(write);
  }

  async settled(): Promise<void> {
    await Promise.all(this.#pending);
  }

  #receiptsOf({ request, steps }: Trace): TestRunReceipt[] {
    const ran = steps.filter((step) => step.status === 'ran');
    const endOf = ({ run, receipt }: (typeof ran)[number]) =>
      run.startedAfterMs + receipt.durationMs;
    const startedAt = Date.now() - Math.max(0, ...ran.map(endOf));
    const { tool, input, cwd } = request;
    const shared = {
      agent: this.plan.agent,
      configPath: this.plan.configPath,
      conversationId: this.conversationId,
      dispatchId: randomUUID(),
      cwd,
      tool: tool && { identity: tool.identity, arguments: tool.arguments },
      input: typeof input === 'string' ? input : undefined,
    };
    return ran.map((step) => {
      const { stdout, stderr, snapshot } = step.run;
      const io = this.keepOutput
        ? { stdin: `${JSON.stringify(request)}\n`, stdout, stderr }
        : undefined;
      return {
        ...step.receipt,
        ...shared,
        at: startedAt + endOf(step),
        reason: step.reason,
        snapshot,
        io,
      };
    });
  }

  /** The hooks have run, so the verdict stands even if its receipts cannot be kept. */
  #warn(error: unknown): void {
    const code = 'receipts_not_stored';
    if (this.plan.warnings.some((warning) => warning.code === code)) return;
    this.plan.warnings.push({
      severity: 'warning',
      code,
      message: `The receipts of this run were not stored. ${describeError(error).message}`,
    });
  }
}
