import { requestFields } from '#shared/raw/event-schemas.ts';
import { HOOK_EVENTS, isHookEvent, isToolEvent } from '#shared/raw/events.ts';
import type { HookEvent } from '#shared/raw/events.ts';
import { compileGlob } from '#shared/raw/glob.ts';
import { object, type Schema } from '#shared/raw/schema.ts';
import { builtinRules, mayBeRemote } from '#shared/raw/tools/builtins.ts';
import type { Tool } from '#shared/raw/tools/tool.ts';
import { ANY_ITEM, type Comparison } from './facts.ts';
import type { HookContext } from './rule.ts';

export type ToolKey = 'name' | 'identity';

/** The requests that a hook's scripts are written for. */
export interface RequestShape {
  events: HookEvent[];
  tools: Tool[];
  /** Whether tools that are not known here may be subscribed to as well. */
  isOpen: boolean;
}

/** Which of a tool's two names a comparison tests, if either. */
export function toolKeyOf({ path }: Comparison): ToolKey | undefined {
  const [first, key] = path;
  return first === 'tool' && (key === 'name' || key === 'identity') ? key : undefined;
}

export function subscribedShape({ subscriptions, tools }: HookContext): RequestShape {
  if (!subscriptions.length) return { events: HOOK_EVENTS, tools, isOpen: true };
  const matches = subscriptions
    .filter(({ name }) => isToolEvent(name))
    .map(({ match = '*' }) => match);
  const covered = matches.map((match) => {
    const covers = compileGlob(match);
    return tools.filter(({ identity }) => covers(identity));
  });
  return {
    events: [...new Set(subscriptions.map(({ name }) => name))],
    tools: [...new Set(covered.flat())],
    isOpen: matches.some(
      (match, index) => !match.startsWith('builtin/') || !covered[index]?.length,
    ),
  };
}

/** A script that tests for an event or a tool may be shared with a hook that subscribes to it. */
export function expectedShape(hook: HookContext): RequestShape {
  const { events, tools, isOpen } = subscribedShape(hook);
  const comparisons = hook.scripts.flatMap((script) => script.comparisons);
  const namedEvents = comparisons.filter(({ path }) => path[0] === 'event').map(({ text }) => text);
  const names = comparisons.filter(toolKeyOf).map(({ text }) => text);
  const namedTools = hook.tools.filter(
    (tool) => names.includes(tool.name) || names.includes(tool.identity),
  );
  return {
    events: [...new Set([...events, ...namedEvents.filter(isHookEvent)])],
    tools: [...new Set([...tools, ...namedTools])],
    isOpen: isOpen || names.some(mayBeRemote),
  };
}

/** The schemas of what a key holds. One without `properties` or `items` is not judged further. */
function below(schema: Schema, path: string[], tools: Tool[]): Schema[] {
  const key = path.at(-1) ?? '';
  const { properties = {}, items } = schema;
  if (key === ANY_ITEM) return [items ?? {}];
  if (!schema.properties) return [{}];
  if (!Object.hasOwn(properties, key)) return [];
  const place = path.join('.');
  if (place === 'tool.arguments' && tools.length)
    return tools.map(({ identity }) => builtinRules(identity)?.schema ?? {});
  if (place === 'tool.effects' && tools.length) {
    return tools.flatMap(({ identity, effectsSchema }) =>
      builtinRules(identity) ? ((effectsSchema as Schema | undefined) ?? []) : {},
    );
  }
  return [properties[key] ?? {}];
}

/** The schemas of the values at a path, for each event and tool that has it. */
export function schemasAt(path: string[], { events, tools }: RequestShape): Schema[] {
  let schemas = events.map((event) => object(requestFields(event)));
  for (let length = 1; length <= path.length; length++)
    schemas = schemas.flatMap((schema) => below(schema, path.slice(0, length), tools));
  return schemas;
}

export function keysAt(path: string[], shape: RequestShape): string[] {
  return [...new Set(schemasAt(path, shape).flatMap((each) => Object.keys(each.properties ?? {})))];
}
