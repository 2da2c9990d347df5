import type { App } from '../app/app.ts';
import type { Env } from '../app/locations.ts';

/** The environment that hooks are given: the caller's, without what would turn Electron into Node. */
export async function hookEnvironment(app: App): Promise<Env> {
  const env = (await app.host.hookEnv?.()) ?? app.env;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^ELECTRON_/i.test(name)));
}
