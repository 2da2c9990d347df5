import type { App } from '#main/platform/app/app.ts';
import { describeError } from '#main/platform/files/describe-error.ts';
import type { Progress } from '#shared/ipc/events.ts';
import type { Channel, Input } from '#shared/ipc/table.ts';
import { isObject } from '#shared/json.ts';
import type { HostMessage } from '#shared/transport.ts';
import { invoke } from './invoke.ts';

function parseOrSkip(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** One window's conversation with the app, over whichever transport its host has. */
export class Connection {
  readonly #running = new Map<number, { abort: AbortController; done: Promise<void> }>();
  readonly #unsubscribe: () => void;
  #open = true;

  constructor(
    private readonly app: App,
    private readonly deliver: (json: string) => void,
  ) {
    this.#unsubscribe = app.subscribe((message) => this.#send(message));
  }

  /** Ignores text that is not a call, since there is no call ID to answer. */
  receive(json: string): void {
    const message = parseOrSkip(json);
    if (!this.#open || !isObject(message) || typeof message.callId !== 'number') return;
    const { callId } = message;
    if (message.cancel) return this.#running.get(callId)?.abort.abort();
    if (this.#running.has(callId)) return;
    const abort = new AbortController();
    const channel = typeof message.channel === 'string' ? message.channel : '';
    const done = this.#answer(callId, channel, message.input, abort.signal);
    this.#running.set(callId, { abort, done });
  }

  /** Cancels this window's work and waits until it has cleaned up. */
  async close(): Promise<void> {
    this.#open = false;
    this.#unsubscribe();
    const running = [...this.#running.values()];
    for (const { abort } of running) abort.abort();
    await Promise.all(running.map(({ done }) => done));
  }

  async #answer(
    callId: number,
    channel: string,
    input: unknown,
    signal: AbortSignal,
  ): Promise<void> {
    const progress = (update: Progress) =>
      this.#send({ event: 'call.progress', data: { ...update, callId } });
    try {
      const call = { app: this.app, signal, progress };
      this.#send({
        callId,
        value: await invoke(channel as Channel, input as Input<Channel>, call),
      });
    } catch (error) {
      this.#send({ callId, error: describeError(error) });
    } finally {
      this.#running.delete(callId);
    }
  }

  #send(message: HostMessage): void {
    if (this.#open) this.deliver(JSON.stringify(message));
  }
}
