import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app.ts';
import { ROOT, TestHome } from '../support/home.ts';

test.each(['removal-guard', 'protect-files'])(
  'a hook that 0.1.0 made from %s has no finding, passes its cases, and is left alone',
  async (name) => {
    const [home, id] = [new TestHome(), `local/${name}`];
    const made = join(ROOT, 'test/fixtures/old-templates', name);
    home.config({ coder: [id] });
    cpSync(join(made, 'hook'), join(home.rawDir, 'hooks', name), { recursive: true });
    cpSync(join(made, 'cases.json'), join(home.rawDir, 'hook-cases', `${name}.json`));
    const { call } = openApp(home);
    await expect(call('guard.update', { id })).rejects.toMatchObject({ code: 'not_a_guard' });
    expect((await call('hooks.check', { ids: [id] })).findings).toEqual([]);
    const { passed, failed } = await call('cases.run');
    expect([passed > 4, failed]).toEqual([true, 0]);
  },
);
