import { EVENTS, HOOK_EVENTS, isToolEvent } from '#shared/raw/events.ts';
import { MAX_NAME_BYTES, SEGMENT } from '#shared/raw/ids.ts';
import { manifestSchema } from '#shared/raw/manifest-schema.ts';
import { DEFAULT_TIMEOUT_MS } from '#shared/raw/manifest.ts';
import { BUILTIN_TOOLS } from '#shared/raw/tools/builtins.ts';

/** Adds to every property of a schema, so that a new key without a description does not compile. */
function described<Key extends string>(
  schema: { properties: Record<Key, object> },
  additions: Record<NoInfer<Key>, { description: string } & Record<string, unknown>>,
): object {
  const keys = Object.keys(schema.properties) as Key[];
  const properties = keys.map((key) => [key, { ...schema.properties[key], ...additions[key] }]);
  return { ...schema, properties: Object.fromEntries(properties) };
}

const subscription = manifestSchema.properties.events.items;

const when = described(subscription.properties.when, {
  source: { description: 'effects for the tools that edit files, and otherwise arguments.' },
  any: { description: 'The field to test, such as command or files[*].path.' },
  regex: { description: 'An RE2 pattern, searched for in that field. It has no lookaround.' },
});

const event = described(subscription, {
  name: {
    description: 'The event. Only a gate can block.',
    enumDescriptions: HOOK_EVENTS.map((name) => `${EVENTS[name].summary} (${EVENTS[name].kind}).`),
  },
  match: {
    description: "A glob on the tool's identity, with * and ?. Without it, every tool matches.",
    examples: BUILTIN_TOOLS.map(({ identity }) => identity),
  },
  when: {
    ...when,
    description: 'Starts the hook only if a field of the call matches.',
    required: ['source', ...subscription.properties.when.required],
  },
});

const filtersNeedTools = {
  if: { properties: { name: { enum: HOOK_EVENTS.filter((name) => !isToolEvent(name)) } } },
  then: { properties: { match: false, when: false } },
};

/** The schema that the checks use, with what Raw requires beyond it and words for an editor. */
export const manifestJsonSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: "A Raw hook's hook.json",
  ...described(manifestSchema, {
    protocol_version: { description: 'Always 2.' },
    name: {
      description: "The name of the hook's folder.",
      pattern: `^${SEGMENT}$`,
      maxLength: MAX_NAME_BYTES,
    },
    events: { description: 'What starts the hook.', items: { ...event, ...filtersNeedTools } },
    command: { description: 'A program on PATH, or ./path to a file in the folder.' },
    args: { description: 'No shell reads these. One that starts with ./ is a file in the folder.' },
    timeout_ms: { description: 'How long the hook may run.', default: DEFAULT_TIMEOUT_MS },
  }),
  required: ['protocol_version', ...manifestSchema.required],
};
