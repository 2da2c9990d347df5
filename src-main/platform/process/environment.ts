import type { App } from '../app/app.ts';
import type { Env } from '../app/locations.ts';

/** The environment that hooks are given: the caller's, without what would turn Electron into Node. */
export async function hookEnvironment(app: App): Promise<Env> {
  return Object.fromEntries(Object.entries(app.env).filter(([name]) => !/^ELECTRON_/i.test(name)));
}
