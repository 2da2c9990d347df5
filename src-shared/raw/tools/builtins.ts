import type { JsonObject } from '../../json.ts';
import { array, boolean, integer, object, oneOf, string, untyped, type Schema } from '../schema.ts';
import { patchEffects, type FileEffect } from './patch.ts';
import type { Tool } from './tool.ts';

/** Says why Raw refuses normalised arguments that fit the schema, if it does. */
type Refusal = (given: JsonObject) => string | undefined;

export interface BuiltinRules {
  schema: Schema;
  /** Other names for a field. Its own name wins, then the first alias listed. */
  aliases: Record<string, string[]>;
  refusals: Refusal[];
  /** The files that a call touches. A `when` on such a tool reads these, and not the arguments. */
  effects: ((given: JsonObject) => FileEffect[] | undefined) | null;
  /** Harmless arguments that the tool accepts. */
  sample: JsonObject;
  /** History stores `FIELD_bytes` in place of each omitted field, and may add a list of paths. */
  abridged: { omits: string[]; pathList?: string } | null;
  /** For a shell, the language of its `command`. */
  shell: 'bash' | 'powershell' | null;
  /** Tools that share this are siblings: a guard on one is passed by using another. */
  ability: 'run_commands' | 'edit_files' | null;
}

/** Aliases of `timeout` that count seconds, where it counts milliseconds. */
export const IN_SECONDS = ['timeout_s', 'timeout_seconds'];

const PATH_ALIASES = ['file_path', 'filePath', 'absolute_path'];
const FILE_EFFECTS = object({ files: array(object({ path: string, operation: string })) });
const stringMap: Schema = { type: 'object', additionalProperties: string };
const question = {
  question: string,
  header: string,
  options: array({ anyOf: [string, object({ label: string, description: string })] }),
  multi_select: boolean,
  allow_other: boolean,
};
const todo = {
  id: string,
  content: string,
  parent: string,
  note: string,
  status: untyped,
  remove: untyped,
};

const emptyCommand: Refusal = ({ command }) => (command === '' ? 'command is empty' : undefined);
const emptyPath: Refusal = ({ path }) => (path === '' ? 'path is empty' : undefined);
const zeroTimeout: Refusal = ({ timeout }) => (timeout === 0 ? 'timeout is 0' : undefined);
const noChange: Refusal = ({ old_string, new_string }) =>
  old_string === new_string ? 'old_string equals new_string' : undefined;
const noFiles: Refusal = ({ patch }) =>
  patchEffects(String(patch)).length ? undefined : 'patch names no file';

function onPath(operation: string): BuiltinRules['effects'] {
  return ({ path }) => (typeof path === 'string' ? [{ path, operation }] : undefined);
}

/** A tool that runs no command and changes no file. */
function plain(schema: Schema, sample: JsonObject): BuiltinRules {
  return {
    schema,
    aliases: {},
    refusals: [],
    effects: null,
    sample,
    abridged: null,
    shell: null,
    ability: null,
  };
}

function shell(language: BuiltinRules['shell'], command: string): BuiltinRules {
  return {
    schema: object(
      {
        command: string,
        timeout: integer,
        description: string,
        workdir: string,
        run_in_background: boolean,
        env_refs: stringMap,
      },
      'command',
    ),
    aliases: {
      command: ['cmd', 'script'],
      timeout: ['timeout_ms', ...IN_SECONDS],
      workdir: ['cwd', 'dir_path', 'directory'],
      run_in_background: ['is_background', 'background'],
    },
    refusals: [emptyCommand, zeroTimeout],
    effects: null,
    sample: { command },
    abridged: null,
    shell: language,
    ability: 'run_commands',
  };
}

/** Raw's built-in tools, by the name after `builtin/`. */
const BUILTINS: Record<string, BuiltinRules> = {
  bash: shell('bash', 'printf hi'),
  powershell: shell('powershell', 'Write-Output hi'),
  read_file: {
    ...plain(object({ path: string, offset: integer, limit: integer }, 'path'), {
      path: 'README.md',
    }),
    aliases: { path: PATH_ALIASES, offset: ['start_line'], limit: ['max_lines', 'lines'] },
    refusals: [emptyPath],
  },
  write_file: {
    schema: object({ path: string, content: string }, 'path', 'content'),
    aliases: { path: PATH_ALIASES, content: ['file_text', 'text', 'contents'] },
    refusals: [emptyPath],
    effects: onPath('write'),
    sample: { path: 'notes.txt', content: 'Hello\n' },
    abridged: { omits: ['content'] },
    shell: null,
    ability: 'edit_files',
  },
  edit_file: {
    schema: object(
      { path: string, old_string: string, new_string: string, replace_all: boolean },
      'path',
      'old_string',
      'new_string',
    ),
    aliases: {
      path: PATH_ALIASES,
      old_string: ['old_str', 'oldString', 'old_text'],
      new_string: ['new_str', 'newString', 'new_text'],
      replace_all: ['replaceAll'],
    },
    refusals: [emptyPath, noChange],
    effects: onPath('edit'),
    sample: { path: 'notes.txt', old_string: 'Hello', new_string: 'Goodbye' },
    abridged: { omits: ['old_string', 'new_string'] },
    shell: null,
    ability: 'edit_files',
  },
  apply_patch: {
    schema: object({ patch: string }, 'patch'),
    aliases: { patch: ['input'] },
    refusals: [noFiles],
    effects: ({ patch }) => (typeof patch === 'string' ? patchEffects(patch) : undefined),
    sample: { patch: '*** Begin Patch\n*** Add File: notes.txt\n+Hello\n*** End Patch' },
    abridged: { omits: ['patch'], pathList: 'patch_paths' },
    shell: null,
    ability: 'edit_files',
  },
  view_image: {
    ...plain(object({ path: string }, 'path'), { path: 'diagram.png' }),
    aliases: { path: PATH_ALIASES },
    refusals: [emptyPath],
  },
  process: {
    schema: object(
      {
        action: oneOf('start', 'list', 'status', 'output', 'stop'),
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
    aliases: { timeout: ['timeout_ms'], id: ['process_id', 'shell_id', 'bash_id'] },
    refusals: [emptyCommand, zeroTimeout],
    effects: null,
    sample: { action: 'start', command: 'npm run dev' },
    abridged: null,
    shell: null,
    ability: 'run_commands',
  },
  todo: plain(
    object({ todos: array(object(todo)), title: string, mode: untyped, clear: untyped }, 'todos'),
    { todos: [{ id: '1', content: 'Write the tests' }] },
  ),
  ask_user: plain(object({ ...question, questions: array(object(question)) }), {
    question: 'Shall I go on?',
    options: ['Yes', 'No'],
  }),
  load_skill: plain(object({ name: string }, 'name'), { name: 'example' }),
  read_var: plain(object({ name: string }, 'name'), { name: 'example' }),
  list_skills: plain(object({}), {}),
  list_vars: plain(object({}), {}),
};

/** The tool of a call that names none. */
export const DEFAULT_TOOL = 'builtin/bash';

/** The table as plain data, which can be sent to a worker or the window. */
export const BUILTIN_TOOLS = Object.entries(BUILTINS).map(([name, { schema, effects }]): Tool => {
  const tool = { identity: `builtin/${name}`, name, inputSchema: schema };
  if (!effects) return { ...tool, sources: ['arguments'] };
  return { ...tool, sources: ['effects'], effectsSchema: FILE_EFFECTS };
});

const toolByIdentity = new Map(BUILTIN_TOOLS.map((tool) => [tool.identity, tool]));
const rulesByIdentity = new Map(BUILTIN_TOOLS.map((tool) => [tool.identity, BUILTINS[tool.name]]));

export function builtinTool(identity: string): Tool | undefined {
  return toolByIdentity.get(identity);
}

export function builtinRules(identity: string): BuiltinRules | undefined {
  return rulesByIdentity.get(identity);
}

export function isShellTool(identity: string): boolean {
  return Boolean(builtinRules(identity)?.shell);
}

/** The other built-in tools that can do what this one does. */
export function siblingsOf(identity: string): string[] {
  const ability = builtinRules(identity)?.ability;
  if (!ability) return [];
  return [...rulesByIdentity.keys()].filter(
    (other) => other !== identity && builtinRules(other)?.ability === ability,
  );
}

/** Tools of MCP servers, editors and packages may exist without being known here. */
export function mayBeRemote(identity: string): boolean {
  return /^(mcp\/|acp:|@)/.test(identity);
}

/** A tool whose schema cannot be known offline. */
export function opaqueTool(identity: string): Tool {
  return { identity, name: identity.split(/[/:]/).at(-1) || identity, sources: ['arguments'] };
}
