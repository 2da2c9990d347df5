// Hookbench's output, judged by Raw itself. Skipped where Raw is not installed.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { onCleanUp, TestHome } from '../support/home.ts';
import { hookFiles, kit, writeSource } from '../support/packages.ts';
import { on } from '../support/rig.ts';

// util-linux has a program of the same name, whose version does not start with a number.
const version = spawnSync('raw', ['--version'], { encoding: 'utf8' }).stdout ?? '';
const hasRaw = /^(raw )?v?\d+\.\d+\.\d+/.test(version);

async function raw(home, ...args) {
  const options = { cwd: home.project, env: home.env, stdio: ['ignore', 'pipe', 'pipe'] };
  const child = spawn('raw', args, options);
  onCleanUp(() => child.kill('SIGKILL'));
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

async function expectSuccess(running) {
  const { status, stdout, stderr } = await running;
  expect(status, stdout + stderr).toBe(0);
}

/** A home whose agent has a model on this machine, which counts requests and refuses them. */
async function homeWithModel() {
  const home = new TestHome();
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(400).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close());
  const config = JSON.parse(
    home.read(home.config({ coder: { tools: { use: ['builtin/bash'] } } })),
  );
  config.models.local.base_url = `http://127.0.0.1:${server.address().port}/v1`;
  home.write(home.configPath, config);
  return { home, requests };
}

test.runIf(process.env.HOOKBENCH_REQUIRE_RAW)('Raw is installed', () => {
  expect(hasRaw, `raw --version printed "${version}"`).toBe(true);
});

describe.skipIf(!hasRaw)('Raw', () => {
  test('accepts a config that we edited, and fires the events that we simulate', async () => {
    const { home, requests } = await homeWithModel();
    const events = on('SessionStart', 'UserPromptSubmit', 'Stop', 'SessionEnd');
    home.hook('log', { ...events, sh: 'cat >>log' });
    home.hook('gate', { ...on('UserPromptSubmit'), sh: 'exit 2' });
    await expectSuccess(home.cli(['attach', 'local/gate']));
    await expectSuccess(home.cli(['attach', 'local/log', '--at', '1']));
    await expectSuccess(raw(home, 'config', 'check'));

    await raw(home, 'Hello');
    const lines = home.read(join(home.project, 'log')).trim().split('\n');
    const script = JSON.stringify({ steps: [{ do: 'prompt', input: 'Hello' }] });
    const { json } = await home.cli(['simulate', '-', '--json'], { input: script });
    const essence = ({ event, source, input, run, stop }) => ({ event, source, input, run, stop });
    expect(json.events.map(({ request }) => essence(request))).toEqual(
      lines.map((line) => essence(JSON.parse(line))),
    );
    expect(requests).toEqual([]);
  });

  test('installs a package that we packed, and runs its hook', async () => {
    const { home, requests } = await homeWithModel();
    const files = kit({}, hookFiles('guard', { ...on('UserPromptSubmit'), reason: 'Packed' }));
    const archive = join(home.project, 'kit.rawpkg');
    const source = writeSource(home, 'kit', files);
    await expectSuccess(home.cli(['package', 'pack', source, '--out', archive]));
    await expectSuccess(raw(home, 'package', 'install', archive, '--as', 'kit'));
    await expectSuccess(home.cli(['attach', 'pkg/kit/hooks/guard']));

    const { stdout, stderr } = await raw(home, 'Hello');
    expect(stdout + stderr).toContain('Packed');
    expect(requests).toEqual([]);
  });
});
