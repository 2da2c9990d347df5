import { expect, test } from 'vitest';
import { openApp } from '../../support/app.ts';
import { linkKit } from '../../support/bound-agent.ts';
import { TestHome } from '../../support/home.ts';

const from = 'pkg/kit/agents/coder';

function setUp() {
  const home = new TestHome();
  const configPath = home.config({ shared: { from, inputs: { key: 'sk-private' } }, own: [] });
  const { hooks } = linkKit(home);
  const config = () => JSON.parse(home.read(configPath));
  return { home, configPath, hooks, config, ...openApp(home) };
}

test('unbinding frees the package, and its undo restores every byte and the paused hooks', async () => {
  const { home, configPath, hooks, config, call } = setUp();
  const entries = hooks.map((id, index) => ({ id, paused: index === 0 }));
  const list = { agent: 'shared', entries, wasInherited: true };
  await call('agents.save', { ...list, configPath, expected: hooks, inherits: false });
  const original = home.read(configPath);
  await expect(call('packages.remove', { alias: 'kit' })).rejects.toThrow('Unbind the agent');

  const answer = await call('packages.unbindAgent', { agent: 'shared' });
  expect(answer).toEqual({ agent: 'shared', removed: true, from, wasDefault: true });
  expect(Object.keys(config().agents)).toEqual(['own']);
  expect(config()).not.toHaveProperty('default_agent');
  expect(await call('agents.paused')).toEqual([]);
  await call('packages.remove', { alias: 'kit' });

  await call('packages.rebindAgent', { agent: 'shared' });
  expect(home.read(configPath)).toBe(original);
  expect(await call('agents.paused')).toEqual([list]);
});

test('an undo keeps later edits, and never replaces a new agent of that name', async () => {
  const { home, config, call } = setUp();
  const { shared } = config().agents;
  await call('packages.unbindAgent', { agent: 'shared' });
  home.config({ shared: [] });
  const rebind = () => call('packages.rebindAgent', { agent: 'shared' });
  await expect(rebind()).rejects.toMatchObject({ code: 'agent_exists' });
  home.config({ later: [] });
  await rebind();
  expect(config()).toMatchObject({ default_agent: 'later', agents: { later: {}, shared } });
});

test('only a bound agent is unbound, even one whose package is gone', async () => {
  const { home, call } = setUp();
  home.config({ own: [], lost: { from: 'pkg/gone/agents/coder' } });
  const unbind = (agent) => call('packages.unbindAgent', { agent });
  await expect(unbind('own')).rejects.toMatchObject({ code: 'not_bound' });
  await expect(unbind('nobody')).rejects.toMatchObject({ code: 'agent_not_found' });
  expect(await unbind('lost')).toMatchObject({ removed: true, wasDefault: false });
});
