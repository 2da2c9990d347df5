import { isObject, isStringList, valueAt, type JsonObject } from '../../json.ts';
import type { Tool } from './tool.ts';

const SAMPLES: Record<string, JsonObject> = {
  'builtin/bash': { command: 'printf hi' },
  'builtin/powershell': { command: 'Write-Output hi' },
  'builtin/read_file': { path: 'README.md' },
  'builtin/write_file': { path: 'notes.txt', content: 'Hello\n' },
  'builtin/edit_file': { path: 'notes.txt', old_string: 'Hello', new_string: 'Goodbye' },
  'builtin/apply_patch': {
    patch: '*** Begin Patch\n*** Add File: notes.txt\n+Hello\n*** End Patch',
  },
  'builtin/view_image': { path: 'diagram.png' },
  'builtin/process': { action: 'start', command: 'npm run dev' },
  'builtin/todo': { todos: [{ id: '1', content: 'Write the tests' }] },
  'builtin/ask_user': { question: 'Shall I go on?', options: ['Yes', 'No'] },
};

const BY_TYPE: Record<string, unknown> = {
  integer: 1,
  number: 1,
  boolean: false,
  array: [],
  null: null,
};

function sampleOf(schema: unknown): unknown {
  const [type] = [valueAt(schema, 'type')].flat();
  const required = valueAt(schema, 'required');
  if (type === 'object' || isStringList(required)) {
    const keys = isStringList(required) ? required : [];
    return Object.fromEntries(
      keys.map((key) => [key, sampleOf(valueAt(schema, 'properties', key))]),
    );
  }
  return (
    valueAt(schema, 'enum', 0) ??
    valueAt(schema, 'const') ??
    valueAt(BY_TYPE, String(type)) ??
    'example'
  );
}

/** Harmless arguments that the tool would accept. */
export function sampleArguments(tool: Tool): JsonObject {
  const sample = valueAt(SAMPLES, tool.identity) ?? sampleOf(tool.inputSchema);
  return isObject(sample) ? structuredClone(sample) : {};
}
