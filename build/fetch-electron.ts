// Fetches Electron's binary for `npm start`. It never fails: `hookbench open` serves a browser instead.
import { spawnSync } from 'node:child_process';
import { hasDisplay, installedElectron } from '../src-main/hosts/cli/desktop.ts';

const PATIENCE_MS = 5000;

/** Electron's installer would wait for minutes on a network that drops its packets. */
function answers(url: string): Promise<boolean> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return fetch(url, { method: 'HEAD', redirect: 'manual', signal }).then(
    () => true,
    () => false,
  );
}

const { env } = process;
const source = env.npm_config_electron_mirror || env.ELECTRON_MIRROR || 'https://github.com/';
if (hasDisplay(env) && !installedElectron(process.cwd()) && (await answers(source))) {
  console.error('Fetching Electron, this once…');
  spawnSync(process.execPath, ['node_modules/electron/install.js'], { stdio: 'ignore' });
}
