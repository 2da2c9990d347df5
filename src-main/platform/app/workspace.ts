import { join } from 'node:path';
import { ownStateDir, rawHome, typedPath, type Env, type RawHome } from './locations.ts';

/** An open config and the Raw folders that go with it. */
export interface Workspace {
  configPath: string;
  home: RawHome;
  /** Raw's default config, which counts as empty while it is missing. */
  isDefault: boolean;
  isSample: boolean;
}

/** The sample has a Raw home of its own, so that even `local/` hooks and packages stay inside it. */
export function sampleWorkspace(env: Env): Workspace {
  const root = join(ownStateDir(env), 'sample');
  const home = {
    configDir: join(root, 'config'),
    stateDir: join(root, 'state'),
    dataDir: join(root, 'data'),
  };
  return {
    configPath: join(root, 'workspace', 'config.json'),
    home,
    isDefault: false,
    isSample: true,
  };
}

export function workspaceFor(env: Env, path?: string): Workspace {
  const home = rawHome(env);
  const defaultPath = join(home.configDir, 'config.json');
  const configPath = path === undefined ? defaultPath : typedPath(path, env);
  const sample = sampleWorkspace(env);
  if (configPath === sample.configPath) return sample;
  return { configPath, home, isDefault: path === undefined, isSample: false };
}
