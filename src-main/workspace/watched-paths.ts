import { realpath } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import type { Workspace } from '#main/platform/app/workspace.ts';
import { indexPath, readInstallations } from '#main/raw/installed/package-index.ts';
import { isInside, scopeFolder } from '#main/raw/hooks/locate.ts';
import { valueAt } from '#shared/json.ts';

/** Folders that a package manager or Git fills. One appearing matters; what it holds does not. */
export const BULKY = /^(node_modules|\.git|\.?venv|site-packages)$/;
/** Raw's locks and temporary files, which are ours too. */
const TRANSIENT = /^\.raw-|\.mutex$/;

async function linkedPackages(workspace: Workspace): Promise<string[]> {
  // A broken index is reported where it is used, and is watched until it is repaired.
  const installations = await readInstallations(workspace).catch(() => ({}));
  return Object.values(installations).flatMap((entry) => {
    const path = valueAt(entry, 'source', 'path');
    return valueAt(entry, 'source', 'kind') === 'link' && typeof path === 'string' ? [path] : [];
  });
}

/** The files and folders that decide what the window shows. A link is listed with its target. */
export async function watchedPaths(workspace: Workspace): Promise<string[]> {
  const named = [
    workspace.configPath,
    indexPath(workspace),
    ...['hooks', 'tools'].flatMap((kind) => [
      scopeFolder(workspace, 'local', kind),
      scopeFolder(workspace, 'agent', kind),
    ]),
    ...(await linkedPackages(workspace)),
  ];
  const real = await Promise.all(named.map((path) => realpath(path).catch(() => path)));
  return [...new Set([...named, ...real])];
}

export function isUnwatched(roots: string[], path: string): boolean {
  return !roots.some((root) => {
    if (path !== root && !isInside(root, path)) return false;
    // A hook may itself be called "venv": only what is inside a hook can be bulky.
    const names = relative(root, path).split(sep);
    return !names.some(
      (name, depth) => TRANSIENT.test(name) || (BULKY.test(name) && (depth > 0 || name !== 'venv')),
    );
  });
}
