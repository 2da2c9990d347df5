import type { JsonObject } from '../../json.ts';

type FileEffect = { path: string; operation: string };

function patchEffects(patch: string): FileEffect[] {
  const files: FileEffect[] = [];
  let updated: FileEffect | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const [, header, rest] =
      /^\*\*\* (Add File|Update File|Delete File|Move to): (.*)/s.exec(line) ?? [];
    const path = rest?.trim();
    if (!path) continue;
    if (header === 'Move to') {
      if (!updated) continue;
      updated.operation = 'rename_source';
      files.push({ path, operation: 'rename_destination' });
    } else {
      files.push({ path, operation: header === 'Delete File' ? 'delete' : 'write' });
    }
    updated = header === 'Update File' ? files.at(-1) : undefined;
  }
  return files;
}

function relativeEffects(identity: string, { path, patch }: JsonObject): FileEffect[] | undefined {
  if (identity === 'builtin/apply_patch')
    return typeof patch === 'string' ? patchEffects(patch) : undefined;
  if (typeof path !== 'string') return undefined;
  if (identity === 'builtin/write_file') return [{ path, operation: 'write' }];
  return identity === 'builtin/edit_file' ? [{ path, operation: 'edit' }] : undefined;
}

/** What an editing tool would touch. `resolve` makes a path absolute without following links. */
export function deriveEffects(
  identity: string,
  normalised: JsonObject,
  resolve: (path: string) => string,
): JsonObject | undefined {
  const files = relativeEffects(identity, normalised);
  return (
    files && { files: files.map(({ path, operation }) => ({ path: resolve(path), operation })) }
  );
}
