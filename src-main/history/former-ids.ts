import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { StateFile } from '#main/platform/files/state-file.ts';
import { ownIdIn } from './hook-identity.ts';

/** An ID under which Raw recorded a hook until it was renamed. From then on it may be another's. */
export interface FormerId {
  id: string;
  /** Epoch milliseconds. */
  until: number;
}

/** By the hook's present folder. `configPath` is the config whose ID it was. */
type Renames = { hooks: Record<string, (FormerId & { configPath: string })[]> };

function renamesFile(app: App): StateFile<Renames> {
  return new StateFile(join(app.stateDir, 'former-ids.json'), 1, { hooks: {} });
}

/** Notes that the hook `id` has moved from one folder to another. */
export async function noteRename(app: App, id: string, from: string, to: string): Promise<void> {
  const former = { id, configPath: app.workspace.configPath, until: Date.now() };
  await renamesFile(app).update(({ hooks: { [from]: earlier = [], ...others } }) => ({
    hooks: { ...others, [to]: [...earlier, former] },
  }));
}

/** Gives the earlier IDs of the hook in a folder, as the open config would write them. */
export async function readFormerIds(app: App): Promise<(folder: string) => FormerId[]> {
  const { hooks } = await renamesFile(app).read();
  const ownId = ownIdIn(app.workspace);
  return (folder) =>
    (hooks[folder] ?? []).flatMap(({ id, configPath, until }) => {
      const own = ownId(id, configPath);
      return own === undefined ? [] : { id: own, until };
    });
}
