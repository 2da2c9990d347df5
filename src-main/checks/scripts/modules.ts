import { posix } from 'node:path';
import type { HookFiles } from '#main/raw/hooks/hook-files.ts';
import type { Import, Source } from './facts.ts';

const REQUIRE_SUFFIXES = ['', '.js', '.json', '.node', '/index.js', '/index.json', '/package.json'];

export const isOutside = (path: string) => path === '..' || path.startsWith('../');

/** The path that a relative import of JavaScript names, from the hook's folder. */
export function importedPath({ file, language }: Source, specifier: string): string | undefined {
  if (language !== 'javascript' || !/^\.\.?(\/|$)/.test(specifier)) return undefined;
  return posix.join(posix.dirname(file), specifier.replace(/[?#].*/, ''));
}

function pythonCandidates({ file, entry }: Source, specifier: string): string[] {
  const name = specifier.replace(/^\.+/, '');
  const dots = specifier.length - name.length;
  const root = dots ? posix.join(file, '../'.repeat(dots)) : posix.dirname(entry);
  const path = posix.join(root, ...name.split('.'));
  return [`${path}.py`, `${path}/__init__.py`];
}

/** The hook's own file that an import loads. */
export function importedFile(
  source: Source,
  { specifier, form }: Import,
  { entries }: HookFiles,
): string | undefined {
  if (source.language === 'python')
    return pythonCandidates(source, specifier).find((path) => entries.has(path));
  const path = importedPath(source, specifier);
  if (path === undefined) return undefined;
  const suffixes = form === 'require' ? REQUIRE_SUFFIXES : [''];
  const candidates = suffixes.map((suffix) => posix.normalize(path + suffix));
  return candidates.find((candidate) => entries.has(candidate));
}

/** Whether Node takes a file for a module: by its extension, or else the nearest package.json. */
export async function moduleTypeOf(file: string, files: HookFiles): Promise<Source['moduleType']> {
  if (file.endsWith('.mjs')) return 'module';
  if (file.endsWith('.cjs')) return 'commonjs';
  for (let folder = posix.dirname(file); !isOutside(folder); folder = posix.join(folder, '..')) {
    const path = posix.join(folder, 'package.json');
    if (!files.entries.has(path)) continue;
    const text = Buffer.from(await files.read(path)).toString();
    return /"type"\s*:\s*"(module|commonjs)"/.exec(text)?.[1] as Source['moduleType'];
  }
  return undefined;
}
