import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export type Env = Record<string, string | undefined>;

/** Raw's three folders. They follow XDG on every OS. */
export interface RawHome {
  configDir: string;
  stateDir: string;
  dataDir: string;
}

export function userHome(env: Env): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

/** The folders that a guard knows besides the project. */
export function userFolders(env: Env) {
  return {
    home: userHome(env),
    temp: tmpdir(),
    config: env.XDG_CONFIG_HOME || undefined,
    data: env.XDG_DATA_HOME || undefined,
  };
}

export function rawHome(env: Env): RawHome {
  const home = userHome(env);
  return {
    configDir: resolve(env.XDG_CONFIG_HOME || join(home, '.config'), 'raw'),
    stateDir: resolve(env.XDG_STATE_HOME || join(home, '.local', 'state'), 'raw'),
    dataDir: resolve(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'raw'),
  };
}

/** Where Hookbench keeps everything of its own. */
export function ownStateDir(env: Env, platform = process.platform): string {
  const home = userHome(env);
  if (env.XDG_STATE_HOME) return resolve(env.XDG_STATE_HOME, 'hookbench');
  if (platform === 'darwin') return join(home, 'Library', 'Application Support', 'hookbench');
  if (platform === 'win32')
    return join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'hookbench');
  return join(home, '.local', 'state', 'hookbench');
}

/** Resolves a path as a person types it, where no shell has expanded `~`. */
export function typedPath(path: string, env: Env): string {
  return resolve(path.replace(/^~(?=$|[\\/])/, () => userHome(env)));
}
