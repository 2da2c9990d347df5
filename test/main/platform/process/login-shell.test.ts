import { join } from 'node:path';
import { expect, test } from 'vitest';
import { terminalEnv } from '#main/platform/process/login-shell.ts';
import { openApp } from '../../../support/app.ts';
import { TestHome } from '../../../support/home.ts';
import { probe } from '../../../support/rig.ts';

function docked(home, profile) {
  home.write('.profile', profile);
  return { HOME: home.root, SHELL: '/bin/bash', PATH: '/usr/bin:/bin' };
}

test("an app started from a dock finds programs through the login shell's PATH", async () => {
  const { home } = probe({ command: 'mine' });
  home.write('bin/mine', '#!/bin/sh\nexit 2\n', 0o755);
  const env = terminalEnv(docked(home, 'echo Welcome; export PATH="$HOME/bin:$PATH"\n'));
  const { call } = openApp(home, { env });
  expect((await call('hooks.check', { agent: 'coder' })).findings).toEqual([]);
  const { steps } = await call('run.fire', { target: {}, spec: { event: 'PreToolUse' } });
  expect(steps[0].run).toMatchObject({ exitCode: 2, executable: join(home.root, 'bin/mine') });
});

test('values arrive whole, and the profile may move the config or unset a variable', () => {
  const home = new TestHome();
  const KEY = '-----BEGIN\nPATH=/evil\n\n\x1b[31mZoë\n';
  const own = docked(home, `export KEY='${KEY}' XDG_CONFIG_HOME="$HOME/dots"; unset GONE\n`);
  const env = terminalEnv({ ...own, GONE: '1' });
  expect(env.KEY).toBe(KEY);
  expect(env.PATH).not.toBe('/evil');
  expect(env).not.toHaveProperty('GONE');
  expect(openApp(home, { env }).app.workspace.configPath).toBe(
    join(home.root, 'dots/raw/config.json'),
  );
});

test('a launch from a terminal keeps its virtual environment', () => {
  const own = docked(new TestHome(), 'export PATH=/usr/bin\n');
  const env = { ...own, TERM: 'xterm', PATH: '/project/.venv/bin:/usr/bin' };
  expect(terminalEnv(env)).toEqual(env);
});

test('a login shell that fails or is missing leaves the environment as it was', () => {
  for (const SHELL of [new TestHome().write('shell', '#!/bin/sh\nexit 1\n', 0o755), '/no/shell'])
    expect(terminalEnv({ SHELL, PATH: '/bin' })).toEqual({ SHELL, PATH: '/bin' });
});
