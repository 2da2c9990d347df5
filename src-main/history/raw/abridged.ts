import { isObject, valueAt } from '#shared/json.ts';

/** The fields that Raw's history replaces with `FIELD_bytes`, their length. */
const LEFT_OUT = new Map([
  ['builtin/write_file', ['content']],
  ['builtin/edit_file', ['old_string', 'new_string']],
  ['builtin/apply_patch', ['patch']],
]);

export function isAbridged(identity: string, args: unknown): boolean {
  return LEFT_OUT.get(identity)?.some((field) => typeof valueAt(args, field) !== 'string') ?? false;
}

/** Whether Raw would have abridged `full` to `shown`. */
export function abridgesTo(identity: string, full: unknown, shown: unknown): boolean {
  if (!isObject(full) || full.path !== valueAt(shown, 'path')) return false;
  return (LEFT_OUT.get(identity) ?? []).every((field) => {
    const text = full[field];
    return typeof text === 'string' && Buffer.byteLength(text) === valueAt(shown, `${field}_bytes`);
  });
}
