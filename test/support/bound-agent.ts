import { agentKit, hookFiles, writeSource } from './packages.ts';

/** Links a package as `kit`, whose agent `pkg/kit/agents/coder` lists its hooks `one` and `two`. */
export function linkKit(home) {
  const exports = {
    agents: { coder: 'agents/coder.json' },
    hooks: { one: 'hooks/one', two: 'hooks/two' },
  };
  const agent = { hooks: { use: ['#hooks/one', '#hooks/two'] } };
  const files = agentKit({ exports }, agent, { ...hookFiles('one'), ...hookFiles('two') });
  const folder = writeSource(home, 'kit', files);
  home.write(`${home.configPath}.packages.lock.json`, {
    schema_version: 1,
    installations: { kit: { source: { kind: 'link', path: folder } } },
  });
  return { folder, hooks: ['pkg/kit/hooks/one', 'pkg/kit/hooks/two'] };
}

/** Saves a bound agent's inherited list as the window does, which by default drops its override. */
export async function saveInherited(call, agent, more) {
  const { path: configPath, agents } = await call('config.read');
  const { hooks: expected, bound } = agents.find(({ name }) => name === agent);
  const entries = bound.inheritedHooks.map((id) => ({ id, paused: false }));
  return call('agents.save', { configPath, agent, entries, expected, inherits: true, ...more });
}
