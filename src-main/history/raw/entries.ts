import { OUTCOMES, type Outcome } from '#shared/hooks/receipt.ts';
import { isObject, valueAt, type JsonObject } from '#shared/json.ts';
import { MAX_TIME } from '#shared/receipts/time.ts';

export interface ReceiptEntry {
  kind: 'hook_event';
  hook: string;
  event: string;
  outcome: Outcome;
  durationMs: number;
  message?: string;
  code?: string;
}

interface ToolEntry {
  callId: string;
  name?: string;
  identity?: string;
}

export interface CallEntry extends ToolEntry {
  kind: 'tool_call';
  /** Raw refused or blocked it. An editor is told of a call before that is known. */
  neverStarted: boolean;
  arguments: unknown;
  /** The whole arguments, which only calls made from an editor have. */
  rawInput: unknown;
}

export interface ResultEntry extends ToolEntry {
  kind: 'tool_result';
  code?: string;
  failed: boolean;
  /** The preview, which for a denied call is the hook's reason. */
  reason?: string;
}

type Body =
  | ReceiptEntry
  | CallEntry
  | ResultEntry
  | { kind: 'user'; input: string }
  | { kind: 'run_end'; message?: string };

/** A row of Raw's history, reduced to what we use. `turn` is empty where the row names none. */
export interface Entry {
  sequence: number;
  at: number;
  turn: string;
  body: Body;
}

const text = (value: unknown) => (typeof value === 'string' && value ? value : undefined);
const object = (value: unknown) => (isObject(value) ? value : undefined);

function joinText(blocks: unknown, separator: string): string | undefined {
  if (!Array.isArray(blocks)) return undefined;
  return blocks.flatMap((block) => text(valueAt(block, 'text')) ?? []).join(separator);
}

function readReceipt({
  id,
  event,
  outcome,
  durationMs,
  message,
  code,
}: JsonObject): Body | undefined {
  const hook = text(id);
  const name = text(event);
  if (!hook || !name || !OUTCOMES.includes(outcome as Outcome)) return undefined;
  if (typeof durationMs !== 'number' || !(Math.abs(durationMs) < 2 ** 31)) return undefined;
  return {
    kind: 'hook_event',
    hook,
    event: name,
    outcome: outcome as Outcome,
    // A clock that is set back during a run makes it negative.
    durationMs: Math.max(0, durationMs),
    message: text(message),
    code: text(code),
  };
}

function readTool(kind: 'tool_call' | 'tool_result', payload: JsonObject): Body | undefined {
  const display = object(payload.display);
  const update = object(payload.update);
  const callId = text(display?.id) ?? text(update?.toolCallId);
  if (!callId) return undefined;
  const name = text(display?.name) ?? text(update?.name);
  const identity = text(display?.identity);
  if (kind === 'tool_call') {
    const rawInput = update?.rawInput;
    const neverStarted = !update && display?.started === false;
    return {
      kind,
      callId,
      name,
      identity,
      neverStarted,
      rawInput,
      arguments: display?.arguments ?? rawInput,
    };
  }
  const code = text(display?.code);
  const reason = code === 'hook_denied' ? text(joinText(display?.segments, '')) : undefined;
  const failed = display ? display.failed === true : update?.status === 'failed';
  return { kind, callId, name, identity, code, failed, reason };
}

const READERS: Record<Body['kind'], (payload: JsonObject) => Body | undefined> = {
  hook_event: readReceipt,
  tool_call: (payload) => readTool('tool_call', payload),
  tool_result: (payload) => readTool('tool_result', payload),
  user: ({ input }) => ({ kind: 'user', input: text(input) ?? joinText(input, '\n') ?? '' }),
  run_end: ({ result }) => ({ kind: 'run_end', message: text(valueAt(result, 'message')) }),
};

export const KINDS = Object.keys(READERS) as Body['kind'][];

/** Undefined for a row that cannot be understood. */
export function readEntry(
  sequence: number,
  at: unknown,
  kind: Body['kind'],
  payload: unknown,
): Entry | undefined {
  if (!isObject(payload) || typeof at !== 'number' || at < 0 || at > MAX_TIME) return undefined;
  const body = READERS[kind](payload);
  return body && { sequence, at: Math.round(at), turn: text(payload.turnId) ?? '', body };
}
