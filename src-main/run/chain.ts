import {
  notStarted,
  runProcess,
  type ProcessRequest,
  type ProcessResult,
} from '#main/platform/process/run.ts';
import { isGate } from '#shared/raw/events.ts';
import { LIMITS } from '#shared/raw/manifest.ts';
import { interpretReply, type Reply } from '#shared/raw/reply.ts';
import type { HookRequest } from '#shared/raw/request.ts';
import type { RanStep, Step, Trace } from '#shared/hooks/trace.ts';
import { admit, noEffectsReason } from './admission.ts';
import type { ReadyHook } from './ready-hook.ts';
import { hintsFor } from './hints.ts';
import type { Plan } from './plan.ts';

const INTERRUPT_WINDOW_MS = 2000;

type Block = { verdict: 'deny' | 'error'; reason: string };

/** One event passing through an agent's hooks, one at a time and in order. */
export class Chain {
  readonly #startedAt = performance.now();
  readonly #gate: boolean;
  #stdin?: Buffer;
  /** When the window closes that notifications started after an interrupt share. */
  #windowEnd?: number;

  constructor(
    private readonly plan: Plan,
    private readonly request: HookRequest,
    private readonly signal?: AbortSignal,
    private readonly cwd = request.cwd,
  ) {
    this.#gate = isGate(request.event);
  }

  async run(hooks: ReadyHook[]): Promise<Trace> {
    const { request } = this;
    const { event, tool } = request;
    const { rule, refusal } = admit(this.plan, request);
    let block: Block | undefined = refusal;
    const steps: Step[] = [];
    for (const hook of hooks) {
      const { id, matcher } = hook;
      const decision = block ? undefined : matcher.decide(event, tool);
      if (decision === 'skip' || decision === 'no_effects') {
        steps.push({ id, status: 'skipped', ...matcher.explain(event, tool) });
        if (decision === 'no_effects')
          block = { verdict: 'error', reason: noEffectsReason(id, request) };
      } else if (decision === undefined || this.#timeLeft(hook) <= 0) {
        steps.push({ id, status: 'not_reached' });
        if (this.#gate) block ??= { verdict: 'error', reason: 'interrupted' };
      } else {
        const step = await this.#start(hook);
        steps.push(step);
        if (this.#gate) block = blockBy(step);
      }
    }

    const ran = steps.filter((step) => step.status === 'ran');
    const asksToGoOn = event === 'Stop' ? ran.flatMap(({ reason }) => reason ?? []) : [];
    return {
      event,
      verdict: this.#gate ? (block?.verdict ?? (rule ? 'ask' : 'continue')) : 'continue',
      reason: block?.reason,
      rule,
      keepGoing: [...new Set(asksToGoOn)].join('\n\n') || undefined,
      steps,
      totalMs: ran.reduce((sum, { receipt }) => sum + receipt.durationMs, 0),
      request,
      warnings: [],
    };
  }

  #timeLeft({ manifest }: ReadyHook): number {
    if (!this.signal?.aborted) return manifest.timeout_ms;
    if (this.#gate) return 0;
    this.#windowEnd ??= performance.now() + INTERRUPT_WINDOW_MS;
    // Timers may fire a moment early, which must not leave a sliver for one more hook.
    const left = this.#windowEnd - performance.now();
    return left < 5 ? 0 : Math.min(manifest.timeout_ms, left);
  }

  #interrupt(): ProcessRequest['interrupt'] {
    const { signal } = this;
    if (!signal || signal.aborted) return undefined;
    return this.#gate
      ? { signal, graceMs: 0, code: 'aborted' }
      : { signal, graceMs: INTERRUPT_WINDOW_MS, code: 'timeout' };
  }

  #spawn(hook: ReadyHook): ProcessResult | Promise<ProcessResult> {
    const stdin = (this.#stdin ??= Buffer.from(`${JSON.stringify(this.request)}\n`));
    if (stdin.length > LIMITS.requestBytes) return notStarted('input_too_large');
    if (!hook.launch) return notStarted('spawn', 'ENOENT');
    const { launch, env } = hook;
    return runProcess({
      launch,
      env,
      stdin,
      cwd: this.cwd,
      timeoutMs: this.#timeLeft(hook),
      interrupt: this.#interrupt(),
    });
  }

  async #start(hook: ReadyHook): Promise<RanStep> {
    const { id, manifest, executable } = hook;
    const { request } = this;
    const startedAfterMs = Math.round(performance.now() - this.#startedAt);
    const result = await this.#spawn(hook);
    const { failure, exitCode, signal } = result;
    const reply: Reply = failure
      ? { outcome: 'error', code: failure }
      : interpretReply(id, request.event, exitCode, result.stdout);
    const { outcome, message, code, reason } = reply;
    const [stdout, stderr] = [result.stdout.toString(), result.stderr.toString()];
    const interrupted = Boolean(this.signal?.aborted);
    return {
      id,
      status: 'ran',
      receipt: {
        id,
        event: request.event,
        outcome,
        durationMs: Math.round(result.durationMs),
        message,
        code,
      },
      reason,
      hints: hintsFor({
        hook,
        request,
        result,
        reply,
        stderr,
        findings: this.plan.warnings,
        interrupted,
      }),
      run: {
        command: manifest.command,
        args: manifest.args,
        executable,
        snapshot: hook.snapshot.hash,
        exitCode,
        signal,
        stdout,
        stderr,
        startedAfterMs,
      },
    };
  }
}

function blockBy({ id, receipt, reason = '' }: RanStep): Block | undefined {
  if (receipt.outcome === 'denied') return { verdict: 'deny', reason };
  return receipt.outcome === 'error'
    ? { verdict: 'error', reason: `hook ${id} failed (${receipt.code})` }
    : undefined;
}
