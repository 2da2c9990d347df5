import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, openSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { installedElectron, runWindow } from '#main/hosts/cli/desktop.ts';
import { onCleanUp, ROOT, TestHome } from '../../support/home.ts';

describe.runIf(process.platform === 'linux')('opening the app', () => {
  const signal = new AbortController().signal;

  function checkoutWith(script) {
    const home = new TestHome();
    home.write('checkout/node_modules/electron/path.txt', 'electron');
    home.write('checkout/node_modules/electron/dist/electron', `#!/bin/sh\n${script}\n`, 0o755);
    return { home, root: join(home.root, 'checkout'), env: { ...home.env, DISPLAY: ':99' } };
  }

  test('with no command and no display says so in one line, and serves it', async () => {
    const child = new TestHome().spawn(['--no-open'], {
      env: { DISPLAY: '', WAYLAND_DISPLAY: '' },
    });
    const [[notice], [banner]] = await Promise.all([
      once(child.stderr, 'data'),
      once(child.stdout, 'data'),
    ]);
    expect(String(notice)).toBe(
      'There is no display, so Hookbench is served to a browser instead.\n',
    );
    expect((await fetch(/http:\S+/.exec(banner)[0])).status).toBe(200);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('starts an installed Electron on the package, never as Node', async () => {
    const { home, root, env } = checkoutWith(
      'printf "%s|" "$@" "$ELECTRON_RUN_AS_NODE" > "$HOME/argv"',
    );
    const result = await runWindow(
      root,
      ['--config=a b'],
      { ...env, ELECTRON_RUN_AS_NODE: '1' },
      signal,
    );
    expect(result).toEqual({ exitCode: 0 });
    expect(home.read('argv')).toBe(`${root}|--keep-env|--config=a b||`);
  });

  test('gives the reason when Electron is missing or fails', async () => {
    const { home, root, env } = checkoutWith('exit 127');
    expect(await runWindow(root, [], env, signal)).toEqual({
      obstacle: 'Electron could not start',
    });
    expect(await runWindow(home.project, [], env, signal)).toEqual({
      obstacle: 'Electron is not available here',
    });
  });

  test("names the cause and the remedy when Chromium's sandbox aborts", async () => {
    const { root, env } = checkoutWith(
      'echo "FATAL: The SUID sandbox helper binary was found, but is not configured correctly." >&2; exit 133',
    );
    expect(await runWindow(root, [], env, signal)).toEqual({
      obstacle: "Chromium's sandbox could not start",
      remedy: expect.stringMatching(/user namespaces.*chmod 4755 .*dist\/chrome-sandbox/),
    });
  });

  test('output to a full disk is an error in one line', () => {
    const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
    const home = new TestHome();
    home.config();
    const { status, stderr } = spawnSync(
      process.execPath,
      [join(ROOT, 'out/main/cli.cjs'), 'list'],
      { env: home.env, stdio },
    );
    closeSync(stdio[1]);
    expect([status, String(stderr)]).toEqual([
      1,
      expect.stringMatching(/^error: The disk is full.*\n$/),
    ]);
  });

  test.each([
    ['refuses', (_request, response) => response.writeHead(404).end(), /404[^]*was not downloaded/],
    ['never answers', () => {}, /was not downloaded.*did not answer.*timeout/],
  ])('npm start says why, and goes on, when the mirror %s', async (_name, answer, why) => {
    const home = new TestHome();
    const mirror = createServer(answer).listen(0, '127.0.0.1');
    onCleanUp(() => mirror.close().closeAllConnections());
    await once(mirror, 'listening');
    const modules = join(home.project, 'node_modules');
    for (const file of ['install.js', 'package.json', 'checksums.json'])
      cpSync(join(ROOT, 'node_modules/electron', file), join(modules, 'electron', file));
    symlinkSync(join(ROOT, 'node_modules/@electron'), join(modules, '@electron'));

    const asked = once(mirror, 'request');
    const url = `http://127.0.0.1:${mirror.address().port}/`;
    const { stderr } = await promisify(execFile)(
      join(ROOT, 'node_modules/.bin/tsx'),
      [join(ROOT, 'build/fetch-electron.ts')],
      {
        cwd: home.project,
        env: { ...home.env, DISPLAY: ':99', npm_config_electron_mirror: url },
      },
    );
    await asked;
    expect(stderr).toMatch(why);
    expect(installedElectron(home.project)).toBeUndefined();
  });
});

test('a mistyped command is not taken for "open"', async () => {
  const { status, stderr } = await new TestHome().cli(['chek']);
  expect(status).toBe(1);
  expect(stderr).toContain('Did you mean check?');
});
