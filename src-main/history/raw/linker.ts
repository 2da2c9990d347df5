import { hasField, isGate, isToolEvent } from '#shared/raw/events.ts';
import { isObject } from '#shared/json.ts';
import type { CallOutcome } from '#shared/receipts/timeline.ts';
import { builtinTool } from '#shared/raw/tools/builtins.ts';
import type { ReceiptRecord, Writer } from '../db/writer.ts';
import { isAbridged } from './abridged.ts';
import type { CallEntry, Entry, ReceiptEntry, ResultEntry } from './entries.ts';
import type { Rebuild } from './rebuild.ts';
import { readUnfinished, type OpenCall } from './unfinished.ts';

const OUTCOME_OF_CODE = new Map<string | undefined, CallOutcome>([
  ['hook_denied', 'denied'],
  ['hook_error', 'hook_error'],
  ['approval_denied', 'declined'],
  ['tool_denied', 'refused'],
]);

/** Old rows give only the name that the model used. */
function identityOf({ identity, name }: CallEntry | ResultEntry): string {
  return identity ?? builtinTool(`builtin/${name}`)?.identity ?? name ?? 'unknown';
}

export interface Place {
  conversation: number;
  agent: string | null;
  /** Rows up to this sequence are stored already. */
  syncedTo: number;
}

/**
 * Ties receipts to their calls and prompts by the order of a conversation's rows. A receipt or call
 * whose closing row has not come yet is stored as waiting, and the next sync completes it.
 */
export class Linker {
  readonly #receipts: ReceiptRecord[];
  readonly #calls: OpenCall[];
  /** By turn. */
  readonly #toolReceipts = new Map<string, ReceiptRecord[]>();
  /** By turn and call ID. */
  readonly #openCalls = new Map<string, OpenCall>();
  #promptReceipts: ReceiptRecord[] = [];

  constructor(
    private readonly writer: Writer,
    private readonly place: Place,
  ) {
    const { receipts, calls } = readUnfinished(writer.db, place.conversation, place.syncedTo);
    this.#receipts = receipts;
    this.#calls = calls;
    for (const receipt of receipts) this.#wait(receipt, receipt.waiting ?? '');
    for (const call of calls) {
      if (call.waiting !== null) this.#openCalls.set(`${call.waiting}\n${call.callId}`, call);
    }
  }

  add(entry: Entry): void {
    const { body, turn } = entry;
    if (body.kind === 'hook_event') this.#addReceipt(entry, body);
    else if (body.kind === 'tool_call') this.#addCall(entry, body);
    else if (body.kind === 'tool_result') this.#addResult(turn, body);
    else {
      if (body.kind === 'user') this.#endPrompt(turn, body.input);
      else this.#endPrompt(turn, undefined, body.message);
      // Where rows name no turn, this is the only sign that one is over.
      this.#takeToolReceipts('');
    }
  }

  save(rebuild: Rebuild): void {
    const { writer, place } = this;
    for (const call of this.#calls) {
      if (call.fullArguments === null && isAbridged(call.identity, call.shown)) {
        const full = rebuild(call.callId, call.identity, call.shown);
        if (full) call.fullArguments = writer.texts.addUnsearched(full);
      }
      if (call.sequence > place.syncedTo) writer.addCall(call);
      else writer.updateCall(call);
    }
    for (const receipt of this.#receipts) {
      if (receipt.sequence > place.syncedTo) writer.addReceipt(receipt);
      else if (receipt.waiting === null) writer.updateReceipt(receipt);
    }
  }

  #addReceipt({ sequence, at, turn }: Entry, body: ReceiptEntry): void {
    const { hook, event, outcome, durationMs } = body;
    const receipt: ReceiptRecord = {
      conversation: this.place.conversation,
      sequence,
      at,
      durationMs,
      hook,
      event,
      outcome,
      code: body.code ?? null,
      agent: this.place.agent,
      tool: null,
      source: 'raw',
      snapshot: null,
      message: this.writer.texts.idOf(body.message),
      reason: null,
      subject: null,
      call: null,
      waiting: null,
      io: null,
    };
    this.#receipts.push(receipt);
    if (hasField(event, 'input') && this.#isPromptBlocked()) this.#endPrompt(turn);
    this.#wait(receipt, turn);
  }

  #wait(receipt: ReceiptRecord, turn: string): void {
    if (hasField(receipt.event, 'input')) {
      this.#promptReceipts.push(receipt);
      receipt.waiting = turn;
    } else if (isToolEvent(receipt.event)) {
      const ofTurn = this.#toolReceipts.get(turn) ?? [];
      ofTurn.push(receipt);
      this.#toolReceipts.set(turn, ofTurn);
      receipt.waiting = turn;
    }
  }

  #isPromptBlocked(): boolean {
    return this.#promptReceipts.some(({ outcome }) => outcome !== 'continued');
  }

  /** Raw stores no row for a blocked prompt, so its receipts get a reason but no prompt text. */
  #endPrompt(turn: string, input?: string, endMessage?: string): void {
    const { texts } = this.writer;
    const blocked = this.#isPromptBlocked();
    for (const receipt of this.#promptReceipts.splice(0)) {
      const sameTurn = !turn || !receipt.waiting || receipt.waiting === turn;
      if (sameTurn && !blocked) receipt.subject = texts.idOf(input);
      if (sameTurn && receipt.outcome === 'denied') receipt.reason = texts.idOf(endMessage);
      receipt.waiting = null;
    }
  }

  #addCall({ sequence, at, turn }: Entry, body: CallEntry): void {
    const { texts } = this.writer;
    const identity = identityOf(body);
    const shown = texts.idOf(JSON.stringify(body.arguments));
    let fullArguments = null;
    if (isObject(body.arguments) && !isAbridged(identity, body.arguments)) fullArguments = shown;
    else if (isObject(body.rawInput))
      fullArguments = texts.addUnsearched(JSON.stringify(body.rawInput));
    const call: OpenCall = {
      conversation: this.place.conversation,
      sequence,
      at,
      identity,
      agent: this.place.agent,
      outcome: body.neverStarted ? 'refused' : 'unknown',
      hook: null,
      callId: body.callId,
      arguments: shown,
      fullArguments,
      waiting: turn,
      shown: body.arguments,
    };
    this.#calls.push(call);
    this.#openCalls.set(`${turn}\n${body.callId}`, call);
  }

  #addResult(turn: string, result: ResultEntry): void {
    const key = `${turn}\n${result.callId}`;
    const call = this.#openCalls.get(key);
    const identity = result.identity ?? call?.identity ?? identityOf(result);
    let blocker: ReceiptRecord | undefined;
    for (const receipt of this.#takeToolReceipts(turn)) {
      receipt.tool = identity;
      receipt.subject = call?.arguments ?? null;
      receipt.call = call?.sequence ?? null;
      if (isGate(receipt.event) && receipt.outcome !== 'continued') blocker = receipt;
    }
    if (blocker?.outcome === 'denied') blocker.reason = this.writer.texts.idOf(result.reason);
    if (!call) return;
    this.#openCalls.delete(key);
    call.identity = identity;
    const ending = result.failed ? 'failed' : 'ran';
    call.outcome =
      OUTCOME_OF_CODE.get(result.code) ?? (call.outcome === 'refused' ? 'refused' : ending);
    call.hook = blocker?.hook ?? null;
    call.waiting = null;
  }

  #takeToolReceipts(turn: string): ReceiptRecord[] {
    const receipts = this.#toolReceipts.get(turn)?.splice(0) ?? [];
    for (const receipt of receipts) receipt.waiting = null;
    return receipts;
  }
}
