import type { JsonObject } from '../../json.ts';
import type { Tool } from './tool.ts';

const string = { type: 'string' };
const integer = { type: 'integer' };
const boolean = { type: 'boolean' };
const untyped = {};
const stringMap = { type: 'object', additionalProperties: string };
const array = (items: JsonObject) => ({ type: 'array', items });
const object = (properties: JsonObject, ...required: string[]) => ({
  type: 'object',
  properties,
  required,
});

const shell = object(
  {
    command: string,
    timeout: integer,
    description: string,
    workdir: string,
    run_in_background: boolean,
    env_refs: stringMap,
  },
  'command',
);

const question = {
  question: string,
  header: string,
  options: array({ anyOf: [string, object({ label: string, description: string })] }),
  multi_select: boolean,
  allow_other: boolean,
};

const FILE_EFFECTS = object({ files: array(object({ path: string, operation: string })) });

function builtin(name: string, inputSchema: JsonObject): Tool {
  return { identity: `builtin/${name}`, name, inputSchema, sources: ['arguments'] };
}

function editing(name: string, inputSchema: JsonObject): Tool {
  return { ...builtin(name, inputSchema), effectsSchema: FILE_EFFECTS, sources: ['effects'] };
}

export const BUILTIN_TOOLS: Tool[] = [
  builtin('bash', shell),
  builtin('powershell', shell),
  builtin('read_file', object({ path: string, offset: integer, limit: integer }, 'path')),
  editing('write_file', object({ path: string, content: string }, 'path', 'content')),
  editing(
    'edit_file',
    object(
      { path: string, old_string: string, new_string: string, replace_all: boolean },
      'path',
      'old_string',
      'new_string',
    ),
  ),
  editing('apply_patch', object({ patch: string }, 'patch')),
  builtin('view_image', object({ path: string }, 'path')),
  builtin(
    'process',
    object(
      {
        action: { ...string, enum: ['start', 'list', 'status', 'output', 'stop'] },
        command: string,
        shell: string,
        id: string,
        cwd: string,
        label: string,
        timeout: integer,
        cursor: integer,
        max_bytes: integer,
        env_refs: stringMap,
      },
      'action',
    ),
  ),
  builtin(
    'todo',
    object(
      {
        todos: array(
          object({
            id: string,
            content: string,
            parent: string,
            note: string,
            status: untyped,
            remove: untyped,
          }),
        ),
        title: string,
        mode: untyped,
        clear: untyped,
      },
      'todos',
    ),
  ),
  builtin('ask_user', object({ ...question, questions: array(object(question)) })),
  builtin('load_skill', object({ name: string }, 'name')),
  builtin('read_var', object({ name: string }, 'name')),
  builtin('list_skills', object({})),
  builtin('list_vars', object({})),
];

const byIdentity = new Map(BUILTIN_TOOLS.map((tool) => [tool.identity, tool]));

export function builtinTool(identity: string): Tool | undefined {
  return byIdentity.get(identity);
}

export function isShellTool(identity: string): boolean {
  return identity === 'builtin/bash' || identity === 'builtin/powershell';
}

/** A tool whose schema cannot be known offline. */
export function opaqueTool(identity: string): Tool {
  return { identity, name: identity.split(/[/:]/).at(-1) || identity, sources: ['arguments'] };
}
