// One event's request and reply as schemas, for completion and for the types that we ship.
import { EVENTS, type HookEvent, type ReplyRules } from './events.ts';
import { COMMON_FIELDS, type Field } from './request-fields.ts';
import { object, oneOf, string, type Schema } from './schema.ts';

const DECISIONS: Record<ReplyRules['denial'], string | undefined> = {
  blocks: '"deny" blocks the action. "continue", or no reply, leaves it to the next hook.',
  keeps_going: '"deny" asks the agent to keep going. "continue", or no reply, lets the turn end.',
  invalid: undefined,
};

export function requestFields(event: HookEvent): Record<string, Field> {
  return { ...COMMON_FIELDS, ...EVENTS[event].payload };
}

export function requestSchema(event: HookEvent): Schema {
  const fields = { ...requestFields(event), event: { ...COMMON_FIELDS.event, enum: [event] } };
  const always = ['protocol_version', 'event', 'cwd', ...Object.keys(EVENTS[event].payload)];
  return object<string>(fields, ...always);
}

function text(description: string, maxBytes: number): Field {
  const limit = Number.isFinite(maxBytes) ? ` Up to ${maxBytes} bytes.` : '';
  return { ...string, description: description + limit };
}

/** Only the keys that have an effect: Raw accepts a reason on a notification, and ignores it. */
export function replySchema(event: HookEvent): Schema {
  const { denial, maxBytes } = EVENTS[event].reply;
  const message = text('A note that is kept in the receipt.', maxBytes.message);
  const description = DECISIONS[denial];
  if (!description) return object({ message });
  return object({
    decision: { ...oneOf('deny', 'continue'), description },
    reason: text('Why the hook denies.', maxBytes.reason),
    message,
  });
}
