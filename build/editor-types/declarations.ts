import { replySchema, requestSchema } from '#shared/raw/event-schemas.ts';
import { EVENTS, HOOK_EVENTS } from '#shared/raw/events.ts';
import { CALL, FINISHED_CALL } from '#shared/raw/request-fields.ts';
import type { Schema } from '#shared/raw/schema.ts';
import { BUILTIN_TOOLS } from '#shared/raw/tools/builtins.ts';

export interface Member {
  key: string;
  type: string;
  isRequired: boolean;
  description?: string;
}

export interface Declaration {
  name: string;
  description?: string;
  /** Whether it takes the type of the tool's arguments as a parameter. */
  isGeneric: boolean;
  members: Member[];
}

/** How one language writes types. */
export interface Syntax {
  header: string;
  scalars: Record<'string' | 'integer' | 'boolean' | 'unknown', string>;
  literals(values: NonNullable<Schema['enum']>): string;
  list(item: string): string;
  map(value: string): string;
  /** A generic type, given the parameter `Arguments`. */
  applied(name: string): string;
  declare(declaration: Declaration): string;
  alias(name: string, type: string): string;
}

const pascalCase = (name: string) =>
  name.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());

const ARGUMENTS = CALL.properties?.arguments;

function holdsArguments(schema: Schema): boolean {
  return schema === ARGUMENTS || Object.values(schema.properties ?? {}).some(holdsArguments);
}

/** The types of every request, reply and built-in tool, each after those that it uses. */
export function declarations(syntax: Syntax): string {
  const blocks = [syntax.header];
  const declared = new Map<Schema['properties'], string>();

  function declare(name: string, schema: Schema, stem = name): string {
    const members = Object.entries(schema.properties ?? {}).map(([key, field]) => ({
      key,
      type: typeOf(field, stem + pascalCase(key)),
      isRequired: schema.required?.includes(key) ?? false,
      description: field.description,
    }));
    const isGeneric = holdsArguments(schema);
    blocks.push(syntax.declare({ name, description: schema.description, isGeneric, members }));
    const type = isGeneric ? syntax.applied(name) : name;
    declared.set(schema.properties, type);
    return type;
  }

  function typeOf(schema: Schema, name: string): string {
    const { type = 'unknown', properties, anyOf, items = {}, additionalProperties = {} } = schema;
    if (schema === ARGUMENTS) return 'Arguments';
    if (schema.enum) return syntax.literals(schema.enum);
    if (anyOf) return anyOf.map((branch) => typeOf(branch, name)).join(' | ');
    if (properties) return declared.get(properties) ?? declare(name, schema);
    if (type === 'array') return syntax.list(typeOf(items, `${name}Item`));
    if (type === 'object') return syntax.map(typeOf(additionalProperties, name));
    return syntax.scalars[type];
  }

  for (const { name, identity, inputSchema, effectsSchema } of BUILTIN_TOOLS) {
    const description = `The arguments of ${identity}.`;
    declare(`${pascalCase(name)}Arguments`, { ...inputSchema, description }, pascalCase(name));
    if (effectsSchema) typeOf(effectsSchema, 'FileEffects');
  }
  declare('ToolCall', CALL);
  declare('FinishedToolCall', FINISHED_CALL, 'Tool');
  const requests = HOOK_EVENTS.map((event) => {
    const description = `${EVENTS[event].summary}.`;
    const request = declare(`${event}Request`, { ...requestSchema(event), description }, event);
    declare(`${event}Reply`, replySchema(event));
    return request;
  });
  blocks.push(syntax.alias('HookRequest', requests.join(' | ')));
  return `${blocks.join('\n\n')}\n`;
}
