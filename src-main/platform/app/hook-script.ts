import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from './app.ts';

/** The text of a script that is built from `src-hooks/` to go inside users' hooks. */
export function readHookScript(app: App, file: string): Promise<string> {
  return readFile(join(app.host.root, 'out', 'main', 'hooks', file), 'utf8');
}
