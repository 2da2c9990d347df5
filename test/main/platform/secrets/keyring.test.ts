import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { onCleanUp, TestHome } from '../../../support/home.ts';
import { skipKeyring, startKeyring, withoutKeyring } from '../../../support/keyring.ts';
import { RawHistory } from '../../../support/raw-history.ts';

const VALUE = 'tok_4f9a-Zoë-77c1e0b2d5';
const TELLS = `echo "stderr: $TOKEN" >&2; printf '{"message":"got %s of %s bytes"}' "$TOKEN" "$(printf %s "$TOKEN" | wc -c | tr -d ' ')"`;
const GOT_IT = `got [secret TOKEN] of ${Buffer.byteLength(VALUE)} bytes`;

function setUp() {
  const home = new TestHome();
  home.config({ coder: ['local/post', 'local/other'] });
  for (const name of ['post', 'other']) home.hook(name, { sh: TELLS });
  const json = async (...words) => (await home.cli([...words, '--json'])).json;
  const store = (name = 'TOKEN', input = `${VALUE}\n`) =>
    home.cli(['secrets', 'set', name, '--hook', 'local/post', '--json'], { input });
  const messages = async (...words) =>
    (await json('fire', 'PreToolUse', ...words)).steps.map((step) => step.receipt.message);
  return { home, json, store, messages };
}

function filesHolding(home, text) {
  return readdirSync(home.root, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const path = join(home.root, name);
    return statSync(path).isFile() && readFileSync(path).includes(text);
  });
}

describe.skipIf(skipKeyring)('with a real gnome-keyring', () => {
  test('only the chosen hook gets a value, and no output or file holds it', async () => {
    const { home, json, store } = setUp();
    await startKeyring(home);
    home.write(join(home.stateDir, 'settings.json'), { version: 1, keepRunOutput: true });
    expect((await store()).json).toEqual({ name: 'TOKEN', hooks: ['local/post'] });
    const trace = await json('fire', 'PreToolUse', '--args', JSON.stringify({ command: VALUE }));
    expect(trace.steps.map(({ receipt }) => receipt.message)).toEqual([GOT_IT, 'got  of 0 bytes']);
    expect(trace.steps[0].run.stderr).toBe('stderr: [secret TOKEN]\n');

    const cases = [{ name: 'fails', event: 'PreToolUse', expect: { verdict: 'deny' } }];
    home.write(join(home.rawDir, 'hook-cases', 'post.json'), { version: 1, cases });
    const outputs = [
      trace,
      await json('test', '--junit', 'out.xml'),
      await json('secrets', 'list'),
    ];
    await json('receipts', 'export', '--out', 'out.jsonl');
    for (const file of ['out.xml', 'out.jsonl'])
      expect(home.read(join(home.project, file))).toContain(GOT_IT);
    expect(JSON.stringify(outputs)).not.toContain(VALUE);
    expect(filesHolding(home, VALUE)).toEqual([]);
  });

  test("a value in Raw's own history is masked in lists, exports and backtests", async () => {
    const { home, json, store } = setUp();
    await startKeyring(home);
    await store();
    home.hook('other', { sh: 'exit 2' });
    new RawHistory(home)
      .conversation()
      .call('builtin/bash', { command: `curl -H ${VALUE}` }, { pre: ['local/post'] });
    await json('receipts', 'sync');
    await json('receipts', 'export', '--out', 'out.csv');
    const outputs = [
      await json('receipts', 'list'),
      await json('backtest'),
      await json('backtest', '--run'),
    ];
    for (const text of [
      home.read(join(home.project, 'out.csv')),
      ...outputs.map((each) => JSON.stringify(each)),
    ]) {
      expect(text).toContain('curl -H [secret TOKEN]');
      expect(text).not.toContain(VALUE);
    }
  });

  test('a grant is for one folder, and ends with a revoke or a removal', async () => {
    const { home, json, store, messages } = setUp();
    await startKeyring(home);
    await store();
    const clone = home.write('clone/config.json', home.read(home.configPath));
    for (const file of ['hook.json', 'run.sh'])
      home.write(`clone/hooks/post/${file}`, home.read(join(home.rawDir, 'hooks', 'post', file)));
    expect(await messages('--hook', 'agent/post', '--config', clone)).toEqual(['got  of 0 bytes']);

    await json('secrets', 'grant', 'TOKEN', 'agent/other');
    await json('secrets', 'revoke', 'TOKEN', 'local/post');
    expect(await messages()).toEqual(['got  of 0 bytes', GOT_IT]);
    await json('secrets', 'remove', 'TOKEN');
    expect(await json('secrets', 'list')).toEqual({ keychain: { available: true }, secrets: [] });
    expect(await messages('--hook', 'local/other')).toEqual(['got  of 0 bytes']);
  });

  test('Ctrl-C ends a command whose keychain never answers', async () => {
    const { home, store } = setUp();
    await startKeyring(home);
    await store();
    const path = join(home.base, 'frozen-bus');
    const bus = createServer().listen(path);
    onCleanUp(() => bus.close());
    const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${path}` };
    const child = home.spawn(['fire', 'PreToolUse'], { env });
    const [socket] = await once(bus, 'connection');
    child.kill('SIGINT');
    const [said] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    socket.destroy();
    expect(said).toBe('error: Cancelled.\n');
  });

  test('when the keychain goes away, a run says which secret it lacks', async () => {
    const { home, json, store } = setUp();
    await startKeyring(home);
    await store();
    withoutKeyring(home);
    const { warnings } = await json('fire', 'PreToolUse');
    expect(warnings).toContainEqual(
      expect.objectContaining({ code: 'secret_unavailable', hook: 'local/post' }),
    );
  });
});

test.skipIf(process.platform !== 'linux')(
  'with no keychain, it says so and stores nothing',
  async () => {
    const { home, json, store } = setUp();
    withoutKeyring(home);
    expect(await store()).toMatchObject({ status: 1, json: { error: { code: 'no_keychain' } } });
    expect(await json('secrets', 'list')).toMatchObject({
      keychain: { available: false },
      secrets: [],
    });
    expect(filesHolding(home, VALUE)).toEqual([]);
  },
);

test.each([
  ['9LIVES', VALUE, /like an environment variable/],
  ['PATH', VALUE, /how hooks start/],
  ['TOKEN', '\n', /at least 4 characters/],
  ['TOKEN', 'a\0bcd', /NUL/],
  ['TOKEN', 'x'.repeat(20_000), /16 KiB/],
])(
  'a bad name or value is refused before the keychain is asked: %#',
  async (name, value, message) => {
    expect((await setUp().store(name, value)).json.error.message).toMatch(message);
  },
);
