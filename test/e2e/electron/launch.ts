// Runs the built Electron bundles on the double, with Chromium showing the window's page.
import { readFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { onCleanUp, ROOT } from '../../support/home.ts';
import { test as base, expect } from '../fixtures.ts';
import { electronDouble } from './double.ts';

/** Chromium cannot be taught a scheme, so this origin stands for `app://hookbench`. */
const ORIGIN = 'https://hookbench.invalid';
const toApp = (url) => url.replace(ORIGIN, 'app://hookbench');

/** Runs in the page. A sandboxed preload may require `electron` and next to nothing else. */
function runPreload(preload) {
  const electron = {
    contextBridge: { exposeInMainWorld: (name, api) => (window[name] = Object.freeze(api)) },
    webUtils: { getPathForFile: (file) => file.pathOnDisk ?? '' },
    ipcRenderer: {
      send: (channel, ...args) => window.toMain(channel, structuredClone(args)),
      on: (channel, listener) =>
        window.addEventListener(`ipc:${channel}`, ({ detail }) => listener({}, ...detail)),
    },
  };
  preload((name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  });
}

async function showPage(page, { electron, seen }, window, url) {
  const { webContents, options } = window;
  await page.route(`${ORIGIN}/**`, async (route) => {
    const response = await seen.handlers.app(new Request(toApp(route.request().url())));
    if (route.request().isNavigationRequest()) webContents.emit('did-navigate');
    await route.fulfill({
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: Buffer.from(await response.arrayBuffer()),
    });
  });
  await page.exposeBinding('toMain', ({ frame }, channel, args) => {
    const senderFrame = { url: toApp(frame.url()), parent: null };
    electron.ipcMain.emit(channel, { sender: webContents, senderFrame }, ...args);
  });
  webContents.on('sent', (channel, detail) => {
    const deliver = (event) => dispatchEvent(new CustomEvent(event.name, event));
    page.evaluate(deliver, { name: `ipc:${channel}`, detail }).catch(() => {});
  });
  const preload = readFileSync(options.webPreferences.preload, 'utf8');
  await page.addInitScript(`(${runPreload})((require) => {\n${preload}\n})`);
  await page.goto(url.replace('app://hookbench', ORIGIN));
}

/** Makes this process look like the app's own until the test ends. */
function becomeTheApp(electron, home, argv) {
  const before = { env: { ...process.env }, argv: process.argv, cwd: process.cwd() };
  const setEnv = (env) => {
    for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, env);
  };
  const load = Module._load;
  Module._load = (name, ...rest) => (name === 'electron' ? electron : load(name, ...rest));
  setEnv({ ...home.env, SHELL: '/bin/sh', ELECTRON_ENABLE_LOGGING: '1' });
  process.argv = argv;
  process.chdir(home.project);
  const faultEvents = ['uncaughtException', 'unhandledRejection'];
  const runnersListeners = faultEvents.flatMap((event) => process.listeners(event));
  onCleanUp(() => {
    for (const event of faultEvents) {
      const added = process.listeners(event).filter((each) => !runnersListeners.includes(each));
      for (const listener of added) process.off(event, listener);
    }
    Module._load = load;
    setEnv(before.env);
    process.argv = before.argv;
    process.chdir(before.cwd);
  });
}

function runMainBundle(appPath) {
  const require = createRequire(join(appPath, 'package.json'));
  const entry = join(appPath, require('./package.json').main);
  for (const file of Object.keys(require.cache)) {
    if (file.startsWith(dirname(entry))) Reflect.deleteProperty(require.cache, file);
  }
  require(entry);
}

export const test = base.extend({
  /** `start({ args, beforeReady })` gives the double, with `page`, `window` and `quit`. */
  start: async ({ home, context }, use) => {
    const problems = [];
    await use(async ({ args = [], appPath = ROOT, beforeReady, isFirstInstance = true } = {}) => {
      const page = await context.newPage();
      page.on('pageerror', (error) => problems.push(error.stack));
      page.on('console', (line) => {
        if (line.text().includes('Content Security Policy')) problems.push(line.text());
      });
      const double = electronDouble({
        appPath,
        isFirstInstance,
        showPage: (window, url) => showPage(page, double, window, url),
      });
      becomeTheApp(double.electron, home, ['electron', appPath, ...args]);
      runMainBundle(appPath);
      if (!isFirstInstance) return double;

      const quit = async () => {
        double.electron.app.quit();
        await double.exited;
        await page.close();
      };
      onCleanUp(quit);
      beforeReady?.(double.electron.app);
      double.becomeReady();
      await expect.poll(() => double.seen.errors[0] ?? double.seen.windows.length).toBe(1);
      const [window] = double.seen.windows;
      await window.loading;
      return { ...double, page, window, quit };
    });
    expect(problems).toEqual([]);
  },
});

let nextCallId = 1_000_000;

/** Makes a request from the page through the preload, and gives `{ value }` or `{ error }`. */
export function request(page, channel, input = {}) {
  return page.evaluate(
    (message) =>
      new Promise((resolve) => {
        window.hookbench.listen((json) => {
          const answer = JSON.parse(json);
          if (answer.callId === message.callId) resolve(answer);
        });
        window.hookbench.send(JSON.stringify(message));
      }),
    { callId: nextCallId++, channel, input },
  );
}
