import { call } from '#renderer/api/client.ts';
import type { Input } from '#shared/ipc/table.ts';
import { workspace } from './workspace.svelte.ts';

export interface PathRequest extends Input<'app.pickPath'> {
  /** The word on the button of the typed dialog. */
  confirm?: string;
  /** Does something with the path. In the typed dialog its failure shows beside the field. */
  use?(path: string): Promise<unknown>;
}

class PathPrompt {
  current = $state.raw<PathRequest & { settle(path: string | null): void }>();
}

export const pathPrompt = new PathPrompt();

/** Asks for an absolute path, in the system's dialog or else a typed one. Null when cancelled. */
export async function pickPath(request: PathRequest): Promise<string | null> {
  if (workspace.info.value?.hasDialogs) {
    const { confirm, use, ...options } = request;
    const path = await call('app.pickPath', options);
    if (path) await use?.(path);
    return path;
  }
  pathPrompt.current?.settle(null);
  return new Promise((resolve) => {
    const settle = (path: string | null) => {
      pathPrompt.current = undefined;
      resolve(path);
    };
    pathPrompt.current = { ...request, settle };
  });
}
