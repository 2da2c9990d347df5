import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { BUILTIN_TOOLS } from '#shared/raw/tools/builtins.ts';
import { openApp } from './app.ts';
import { TestHome } from './home.ts';
import { isRunning } from './running.ts';

export const ALL_BUILTINS = BUILTIN_TOOLS.map(({ identity }) => identity);

/**
 * An open app whose agent `coder` selects `hooks`, in order, as `agent/NAME`. Each is described as for
 * `home.hook`. The agent has every built-in tool unless `tools` says otherwise.
 */
export function rig(hooks = {}, { tools, env } = {}) {
  const home = new TestHome();
  const folders = {};
  for (const [name, hook] of Object.entries(hooks)) folders[name] = home.hook(name, hook);
  const use = Object.keys(hooks).map((name) => `agent/${name}`);
  home.config({ coder: { tools: { use: ALL_BUILTINS, ...tools }, hooks: { use } } });
  const { app, call } = openApp(home, { env });
  const inProject = (name) => join(home.project, name);
  return {
    home,
    app,
    call,
    folders,
    inProject,
    findings: async () => (await call('hooks.check', { agent: 'coder' })).findings,
    fire: (spec = {}, options = {}) =>
      call(
        'run.fire',
        { target: {}, spec: { event: 'PreToolUse', ...spec }, cwd: home.project },
        options,
      ),
    /** Waits for a hook to write a line into the project, and gives it. */
    async written(name) {
      const read = () => (existsSync(inProject(name)) ? readFileSync(inProject(name), 'utf8') : '');
      await expect.poll(read, { timeout: 30_000, interval: 10 }).toMatch(/\n$/);
      return read().trim();
    },
  };
}

/** A rig with the one hook `agent/probe`. */
export const probe = (hook = {}, options = {}) => rig({ probe: hook }, options);

/** The manifest keys of a hook that subscribes to these events with no filter. */
export const on = (...names) => ({ events: names.map((name) => ({ name })) });

/** The manifest keys of a gate with one condition. */
export const when = (match, any, regex, source = 'arguments') => ({
  events: [{ name: 'PreToolUse', match, when: { source, any, regex } }],
});

/** A script's line that prints a reply. */
export const replying = (reply) => `printf '%s' '${JSON.stringify(reply)}'`;

export const codes = (items) => items.map(({ code }) => code);
export const statuses = ({ steps }) => steps.map(({ status }) => status);

export const expectGone = (pid) =>
  expect.poll(() => isRunning(pid), { timeout: 10_000 }).toBe(false);
