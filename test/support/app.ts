import { invoke } from '#main/api/invoke.ts';
import { App } from '#main/platform/app/app.ts';
import { onCleanUp, ROOT } from './home.ts';

/** The app in this process, with `call` going through the same validation as any host's. */
export function openApp(home, { configPath, env } = {}) {
  const app = new App({ kind: 'cli', root: ROOT }, { ...home.env, ...env }, configPath);
  onCleanUp(() => app.close());
  const call = (
    channel,
    input = {},
    { signal = new AbortController().signal, progress = () => {} } = {},
  ) => invoke(channel, input, { app, signal, progress });
  return { app, call };
}
