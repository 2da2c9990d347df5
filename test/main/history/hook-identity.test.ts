import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ownIdIn } from '#main/history/hook-identity.ts';
import { workspaceFor } from '#main/platform/app/workspace.ts';
import { TestHome } from '../../support/home.ts';

test("a recorded hook is the open config's only if it is the same folder or package", () => {
  const home = new TestHome();
  const open = home.write('team/config.json', '{}');
  symlinkSync(dirname(open), join(home.root, 'link'), 'junction');
  const [sibling, linked, other] = ['team/ci.json', 'link/config.json', 'other/config.json'].map(
    (path) => join(home.root, path),
  );
  const ownId = ownIdIn(workspaceFor(home.env, open));
  const configs = [open, linked, undefined, sibling, other, home.configPath];
  const ownIds = (id) => configs.map((config) => ownId(id, config) ?? 'other').join(' ');

  expect(ownIds('local/a')).toBe('local/a local/a local/a local/a local/a local/a');
  expect(ownIds('agent/a')).toBe('agent/a agent/a agent/a agent/a other local/a');
  expect(ownIds('pkg/p/hooks/a')).toBe(`${'pkg/p/hooks/a '.repeat(3)}other other other`);
});
