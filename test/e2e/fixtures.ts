import AxeBuilder from '@axe-core/playwright';
import { _electron, test as base, expect } from '@playwright/test';
import { cleanUp, onCleanUp, ROOT, TestHome } from '../support/home.ts';

export { expect };

/** `HOOKBENCH_E2E_HOST=electron` points the whole suite at the real window. */
export const inElectron = process.env.HOOKBENCH_E2E_HOST === 'electron';

async function openElectron(home, args, env) {
  const electron = await _electron.launch({ args: [ROOT, ...args], env: { ...home.env, ...env } });
  const stop = async (signal) => {
    if (signal) electron.process().kill(signal);
    await electron.close().catch(() => {});
  };
  onCleanUp(stop);
  const choosePath = async (path, openDialog) => {
    await electron.evaluate(({ dialog }, filePath) => {
      const answer = async () => ({ canceled: false, filePath, filePaths: [filePath] });
      Object.assign(dialog, { showOpenDialog: answer, showSaveDialog: answer });
    }, path);
    await openDialog();
  };
  return { page: await electron.firstWindow(), stop, choosePath };
}

async function openBrowser(home, args, env, context) {
  const server = await home.serve(args, { env });
  const page = await context.newPage();
  const stop = async (signal) => {
    await page.close();
    await server.stop(signal);
  };
  const choosePath = async (path, openDialog) => {
    await openDialog();
    const field = page.getByRole('dialog').getByRole('textbox', { name: 'Path', exact: true });
    await field.fill(path);
    await field.press('Enter');
  };
  return { page, stop, choosePath, url: server.url, stopHost: () => server.stop() };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  home: async ({}, use) => {
    await use(new TestHome());
    await cleanUp();
  },

  /**
   * `launch({ route, args, env })` starts the app on `home` and gives `{ page, stop, choosePath }`.
   * `stop('SIGKILL')` is a crash; `choosePath(path, openDialog)` answers either host's file dialog.
   * A test fails on any uncaught error, CSP violation or request that leaves the app.
   */
  launch: async ({ home, context }, use) => {
    const problems = [];
    await use(async ({ route = '', args = [], env = {} } = {}) => {
      const app = await (inElectron ? openElectron : openBrowser)(home, args, env, context);
      const { page } = app;
      const address = app.url ?? 'app://hookbench/';
      page.on('pageerror', (error) => problems.push(error.stack));
      page.on('console', (line) => {
        if (line.text().includes('Content Security Policy')) problems.push(line.text());
      });
      page.on('request', (request) => {
        if (!request.url().startsWith(address) && !/^(data|blob):/.test(request.url()))
          problems.push(request.url());
      });
      await page.goto(route ? `${address}#${route}` : address);
      // Electron's window has loaded already, and a change of route alone would not start it afresh.
      if (inElectron) await page.reload();
      return app;
    });
    expect(problems).toEqual([]);
  },
});

/** Fails on any serious or critical accessibility violation, in either theme. */
export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme}: ${id}: ${node.html}\n${node.failureSummary}`),
      );
    expect(serious).toEqual([]);
  }
}
