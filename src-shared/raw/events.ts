import { CALL, FINISHED_CALL, INPUT, RUN, SOURCE, STOP, type Field } from './request-fields.ts';
import type { Payload, ToolPayload } from './request.ts';

export interface ReplyRules {
  /** What `"decision": "deny"` does. Where it is `invalid`, a reply may hold no decision. */
  denial: 'blocks' | 'keeps_going' | 'invalid';
  maxBytes: { reason: number; message: number };
  /** The word for the outcome `denied`. */
  deniedLabel: string;
  /** A sentence on what a denial does, or nothing. */
  note: string;
}

/** The rest of a sample call comes from the table of tools. */
type Sample = Omit<Payload, 'tool'> & { tool: Pick<ToolPayload, 'result'> };

export interface EventRules {
  /** A gate can block the action. A notification cannot. */
  kind: 'gate' | 'notification';
  /** For a tool event, the state of the call when it fires. */
  call: 'pending' | 'ran' | 'failed' | null;
  inTurn: boolean;
  summary: string;
  /** The request's fields beyond the common ones. */
  payload: Partial<Record<keyof Payload, Field>>;
  sample: Partial<Sample>;
  reply: ReplyRules;
}

/** Makes the compiler ask for a sample of each field of the payload. */
function row<Key extends keyof Payload = never>(
  rules: EventRules & { payload: Record<Key, Field>; sample: Pick<Sample, NoInfer<Key>> },
): EventRules {
  return rules;
}

const NO_DECISION: ReplyRules = {
  denial: 'invalid',
  maxBytes: { reason: 1024, message: 512 },
  deniedLabel: 'denied',
  note: '',
};
const BLOCKS: ReplyRules = {
  ...NO_DECISION,
  denial: 'blocks',
  note: 'The first denial or error blocks it.',
};
const KEEPS_GOING: ReplyRules = {
  ...NO_DECISION,
  denial: 'keeps_going',
  maxBytes: { ...NO_DECISION.maxBytes, reason: Infinity },
  deniedLabel: 'asks to keep going',
  note: 'A denial asks it to keep going.',
};

const textBlocks = (text: string) => [{ type: 'text', text }];

/** Raw's events, in the order of a conversation. */
export const EVENTS = {
  SessionStart: row({
    kind: 'notification',
    call: null,
    inTurn: false,
    summary: 'A conversation starts or resumes',
    payload: { source: SOURCE },
    sample: { source: 'create' },
    reply: NO_DECISION,
  }),
  UserPromptSubmit: row({
    kind: 'gate',
    call: null,
    inTurn: true,
    summary: 'Before a prompt reaches the model',
    payload: { input: INPUT },
    sample: { input: 'Fix the failing test.' },
    reply: BLOCKS,
  }),
  PreToolUse: row({
    kind: 'gate',
    call: 'pending',
    inTurn: true,
    summary: 'Before a tool runs',
    payload: { tool: CALL },
    sample: { tool: {} },
    reply: BLOCKS,
  }),
  PostToolUse: row({
    kind: 'notification',
    call: 'ran',
    inTurn: true,
    summary: 'After a tool succeeds',
    payload: { tool: FINISHED_CALL },
    sample: { tool: { result: { isError: false, content: textBlocks('Done.') } } },
    reply: NO_DECISION,
  }),
  PostToolUseFailure: row({
    kind: 'notification',
    call: 'failed',
    inTurn: true,
    summary: 'After a tool fails',
    payload: { tool: FINISHED_CALL },
    sample: {
      tool: {
        result: { isError: true, content: textBlocks('The tool failed.'), code: 'tool_error' },
      },
    },
    reply: NO_DECISION,
  }),
  Stop: row({
    kind: 'notification',
    call: null,
    inTurn: true,
    summary: 'A turn ends',
    payload: { run: RUN, stop: STOP },
    sample: {
      run: { status: 'completed', steps: 1, text: 'Done.' },
      stop: {
        hook_active: false,
        continuations: 0,
        usage: {
          requests: 1,
          inputTokensKnown: 1200,
          outputTokensKnown: 80,
          inputCoverage: 1,
          outputCoverage: 1,
        },
      },
    },
    reply: KEEPS_GOING,
  }),
  SessionEnd: row({
    kind: 'notification',
    call: null,
    inTurn: false,
    summary: 'The conversation closes',
    payload: {},
    sample: {},
    reply: NO_DECISION,
  }),
};

export type HookEvent = keyof typeof EVENTS;

export const HOOK_EVENTS = Object.keys(EVENTS) as HookEvent[];

export function isHookEvent(name: unknown): name is HookEvent {
  return typeof name === 'string' && Object.hasOwn(EVENTS, name);
}

/** For a name from a manifest or from history, which may be no event of Raw's. */
export function eventRules(name: string): EventRules | undefined {
  return isHookEvent(name) ? EVENTS[name] : undefined;
}

export function isGate(event: string): boolean {
  return eventRules(event)?.kind === 'gate';
}

export function hasField(event: string, field: keyof Payload): boolean {
  return eventRules(event)?.payload[field] !== undefined;
}

export function isToolEvent(event: string): boolean {
  return hasField(event, 'tool');
}

/** Whether a denial asks the agent to keep going, and blocks nothing. */
export function canKeepGoing(event: string): boolean {
  return eventRules(event)?.reply.denial === 'keeps_going';
}
