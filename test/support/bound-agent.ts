import { join } from 'node:path';

/** Links a package as `kit`, whose agent `pkg/kit/agents/coder` lists its hooks `one` and `two`. */
export function linkKit(home) {
  const folder = join(home.root, 'kit');
  const write = (path, content) => home.write(join(folder, path), content);
  for (const name of ['one', 'two']) {
    const events = [{ name: 'PreToolUse' }];
    write(`hooks/${name}/hook.json`, { protocol_version: 2, name, events, command: 'true' });
  }
  write('agents/coder.json', { hooks: { use: ['#hooks/one', '#hooks/two'] } });
  write('raw-package.json', {
    schema_version: 1,
    name: '@test/kit',
    version: '1.0.0',
    files: ['agents', 'hooks'],
    exports: {
      agents: { coder: 'agents/coder.json' },
      hooks: { one: 'hooks/one', two: 'hooks/two' },
    },
  });
  home.write(`${home.configPath}.packages.lock.json`, {
    schema_version: 1,
    installations: { kit: { source: { kind: 'link', path: folder } } },
  });
  return { folder, hooks: ['pkg/kit/hooks/one', 'pkg/kit/hooks/two'] };
}
