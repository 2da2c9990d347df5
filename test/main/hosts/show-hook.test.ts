import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe } from '../../support/rig.ts';

function desktop(programs, env = {}) {
  const rig = probe(
    {},
    { env: { DISPLAY: ':99', VISUAL: '', EDITOR: '', HOOKBENCH_EDITOR: '', ...env } },
  );
  rig.app.env.PATH = join(rig.home.root, 'bin');
  rig.app.env.OPENED = rig.inProject('opened');
  const script = `#!/bin/sh\nIFS='|'; echo "\${0##*/}|$*" > "$OPENED"\n`;
  for (const program of programs) rig.home.write(`bin/${program}`, script, 0o755);
  return {
    ...rig,
    show: (input) => rig.call('app.showHook', { id: 'agent/probe', in: 'editor', ...input }),
  };
}

describe.runIf(process.platform === 'linux')('showing a hook outside', () => {
  test.each([
    [{ EDITOR: 'vim' }, {}, 'code|DIR|DIR/hook.json'],
    [{ VISUAL: 'zed --wait' }, { path: 'run.sh' }, 'zed|DIR|DIR/run.sh'],
    [{ HOOKBENCH_EDITOR: 'vim' }, {}, 'vim|DIR/hook.json'],
    [{}, { in: 'folder' }, 'xdg-open|DIR'],
  ])('with %j, %j starts %s', async (env, input, expected) => {
    const { show, written, folders } = desktop(['code', 'zed', 'vim', 'xdg-open'], env);
    await show(input);
    expect(await written('opened')).toBe(expected.replaceAll('DIR', folders.probe));
  });

  test.each([
    [{}, {}, 'no_editor'],
    [{}, { in: 'folder' }, 'no_file_manager'],
    [{}, { path: '../../config.json' }, 'bad_path'],
    [{ DISPLAY: '', WAYLAND_DISPLAY: '' }, {}, 'no_display'],
  ])('with nothing installed and %j, %j is %s', async (env, input, code) => {
    await expect(desktop([], env).show(input)).rejects.toMatchObject({ code });
  });
});
