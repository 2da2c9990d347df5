import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every file and link below `folder` with its mode and bytes, to prove that nothing changed. */
export function treeOf(folder) {
  return Object.fromEntries(
    readdirSync(folder).flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isSymbolicLink()) return [[name, `link to ${readlinkSync(path)}`]];
      if (stats.isFile())
        return [[name, `${stats.mode.toString(8)} ${readFileSync(path, 'latin1')}`]];
      return Object.entries(treeOf(path)).map(([below, content]) => [`${name}/${below}`, content]);
    }),
  );
}
