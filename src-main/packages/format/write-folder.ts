import { chmod, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { modeOf, type PackageFiles } from './files.ts';

/** Writes files that do not exist yet, with their modes whatever the umask. */
export async function writeFolder(
  root: string,
  files: PackageFiles,
  signal?: AbortSignal,
): Promise<void> {
  for (const [path, file] of files) {
    signal?.throwIfAborted();
    const target = join(root, path);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, file.bytes, { flag: 'wx' });
    await chmod(target, modeOf(file));
  }
}
