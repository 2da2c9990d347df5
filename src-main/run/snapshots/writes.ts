import { scanFolder } from '#main/raw/hooks/hook-files.ts';

/** Python caches the modules that a script imports, and losing that cache costs nothing. */
const CACHE = /(^|\/)__pycache__\//;

async function stampsIn(folder: string): Promise<Map<string, string>> {
  // A hook may even delete its snapshot.
  const scan = await scanFolder(folder).catch(() => undefined);
  const files = [...(scan?.entries ?? [])].filter(([path]) => !CACHE.test(path));
  return new Map(
    files.map(([path, { ino, size, mtimeMs }]) => [path, [ino, size, mtimeMs].join()]),
  );
}

/** Gives a function that lists the files made, changed or deleted in a snapshot since it last did. */
export async function trackWrites(folder: string): Promise<() => Promise<string[]>> {
  let known = await stampsIn(folder);
  return async () => {
    const now = await stampsIn(folder);
    const paths = new Set([...known.keys(), ...now.keys()]);
    const changed = [...paths].filter((path) => known.get(path) !== now.get(path));
    known = now;
    return changed.sort();
  };
}
