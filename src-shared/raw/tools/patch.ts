export type FileEffect = { path: string; operation: string };

/** What a patch does to each file, read from its header lines. */
export function patchEffects(patch: string): FileEffect[] {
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
