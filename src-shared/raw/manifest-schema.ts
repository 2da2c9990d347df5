import { HOOK_EVENTS } from './events.ts';
import { LIMITS } from './manifest.ts';

const text = { type: 'string', minLength: 1 } as const;

/**
 * The shape of `hook.json`. `manifest-rules.ts` checks lengths in bytes, and reports a missing
 * `protocol_version` or `when.source`, which is only a warning outside a package.
 */
export const manifestSchema = {
  type: 'object',
  required: ['name', 'events', 'command'],
  additionalProperties: false,
  properties: {
    protocol_version: { const: 2 },
    name: text,
    events: {
      type: 'array',
      minItems: 1,
      maxItems: LIMITS.subscriptions,
      items: {
        type: 'object',
        required: ['name'],
        additionalProperties: false,
        properties: {
          name: { enum: HOOK_EVENTS },
          match: text,
          when: {
            type: 'object',
            required: ['any', 'regex'],
            additionalProperties: false,
            properties: { source: { enum: ['arguments', 'effects'] }, any: text, regex: text },
          },
        },
      },
    },
    command: text,
    args: { type: 'array', maxItems: LIMITS.args, items: { type: 'string' } },
    timeout_ms: { type: 'integer', minimum: 1, maximum: LIMITS.timeoutMs },
  },
} as const;
