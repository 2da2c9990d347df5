// What the adapter adds to the time of an imported hook, in starts of Node.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, TestHome } from '../support/home.ts';
import { flag, race, report } from './measure.ts';

const SAFETY_NET = join(ROOT, 'node_modules/cc-safety-net/dist/bin/cc-safety-net.js');
const ORIGINALS = {
  'a shell line': 'cat >/dev/null',
  'cc-safety-net': `node "${SAFETY_NET}" hook --claude-code`,
};

const home = new TestHome({ keep: true });
const cwd = home.project;
const call = { command: 'git status' };
const tool = { identity: 'builtin/bash', name: 'bash', source: 'model', arguments: call };
const rawRequest = { protocol_version: 2, event: 'PreToolUse', cwd, tool };
const request = { hook_event_name: 'PreToolUse', cwd, tool_name: 'Bash', tool_input: call };

function run(program, args, input) {
  const options = { cwd, env: home.env, input: JSON.stringify(input), encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  if (status !== 0 || stdout) throw new Error(`${program} did not continue: ${stdout}${stderr}`);
}

try {
  for (const [name, command] of Object.entries(ORIGINALS)) {
    const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] };
    const path = home.write('.claude/settings.json', { hooks });
    const [{ id }] = (await home.cli(['import', path, '--json'])).json.hooks;
    const adapter = join(home.rawDir, 'hooks', id.split('/')[1], 'adapter.cjs');
    const { node, alone, adapted } = await race(Number(flag('rounds') ?? 61), {
      node: () => run(process.execPath, ['-e', '0']),
      alone: () => run('/bin/sh', ['-c', command], request),
      adapted: () => run(process.execPath, [adapter], rawRequest),
    });
    report(`Added to ${name}, over node -e 0`, (adapted - alone) / node, {
      atMost: 1.3,
      detail: `${alone.toFixed(0)} ms alone, ${adapted.toFixed(0)} ms adapted, node ${node.toFixed(0)} ms`,
    });
  }
} finally {
  home.remove();
}
