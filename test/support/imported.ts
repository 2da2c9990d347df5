import { SETTINGS_FILES } from './foreign-settings.ts';
import { rig } from './rig.ts';

export { group } from './foreign-settings.ts';

/** A rig that can import another agent's hooks and attach them to `coder`. */
export function importRig(options) {
  const base = rig({}, options);
  const { home, call } = base;
  async function importAndAttach(path, input) {
    const report = await call('import.apply', { path, ...input });
    const config = JSON.parse(home.read(home.configPath));
    config.agents.coder.hooks.use = report.hooks.map(({ id }) => id);
    home.write(home.configPath, config);
    return report;
  }
  return {
    ...base,
    importAndAttach,
    bring: (dialect, hooks, input) =>
      importAndAttach(home.write(SETTINGS_FILES[dialect], { hooks }), input),
    fireTool: (name, args, event = 'PreToolUse') =>
      base.fire({ event, tool: name.includes('/') ? name : `builtin/${name}`, arguments: args }),
  };
}

/** The requests that the original of the first hook got. */
export const sent = ({ steps }) =>
  steps[0].run?.translation.exchanges.map(({ request }) => request) ?? [];
