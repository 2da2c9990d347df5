import { once } from 'node:events';
import { appendFileSync, chmodSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freezeFolder } from '#main/raw/hooks/hook-files.ts';
import { probe, rig } from '../../support/rig.ts';

const WAIT = 'echo $$ >started; until [ -e go ]; do sleep 0.02; done';
const stored = ({ stateDir }) => readdirSync(join(stateDir, 'snapshots'));
const hashOf = async (fire) => (await fire()).steps[0].run.snapshot;

test('a snapshot is reused until a path, mode or byte changes, and then the old one goes', async () => {
  const { home, folders, fire } = probe({ files: { data: 'a' } });
  const data = join(folders.probe, 'data');
  const hashes = [await hashOf(fire)];
  const copy = () => statSync(join(home.stateDir, 'snapshots', hashes.at(-1), 'run.sh'));
  const { ctimeMs } = copy();
  home.write(data, 'a');
  expect(await hashOf(fire)).toBe(hashes[0]);
  expect([copy().ctimeMs, copy().mode & 0o777]).toEqual([ctimeMs, 0o755]);

  for (const change of [
    () => home.write(data, 'b'),
    () => chmodSync(data, 0o600),
    () => rmSync(data),
  ]) {
    change();
    hashes.push(await hashOf(fire));
  }
  expect(new Set(hashes).size).toBe(4);
  expect(stored(home)).toEqual([hashes.at(-1)]);
});

test('an edit to the files or the list during a run waits for the next', async () => {
  const { home, call, fire, written, inProject } = rig({ first: { sh: WAIT }, second: {} });
  const firing = fire();
  await written('started');
  home.hook('second', { sh: 'exit 2' });
  await call('config.detach', { agent: 'coder', id: 'agent/first' });
  expect((await fire()).verdict).toBe('deny');
  home.write(inProject('go'), '');
  const { steps } = await firing;
  expect(steps.map(({ receipt }) => receipt.outcome)).toEqual(['continued', 'continued']);
});

test('a hook that writes into its snapshot keeps it for that run, and no other run sees it', async () => {
  const sh = `[ -e "$0.mark" ] && exit 2; [ -e started ] && exit 0; touch "$0.mark"; ${WAIT}; [ -e "$0.mark" ]`;
  const { home, fire, written, inProject } = probe({ sh });
  const firing = fire();
  await written('started');
  expect((await fire()).verdict).toBe('continue');
  home.write(inProject('go'), '');
  expect((await firing).verdict).toBe('continue');
  expect((await fire()).verdict).toBe('continue');
  expect(stored(home)).toHaveLength(1);
});

test('what a killed process or a deleted hook left is collected', async () => {
  const { home, folders, call, written, inProject } = probe({ sh: WAIT });
  const child = home.spawn(['fire', 'PreToolUse']);
  await written('started');
  child.kill('SIGKILL');
  await once(child, 'exit');
  home.write(inProject('go'), '');
  expect(stored(home)).toHaveLength(1);
  rmSync(folders.probe, { recursive: true });
  await call('run.fire', { target: { hooks: [] }, spec: { event: 'Stop' } });
  expect(stored(home)).toEqual([]);
});

test('a folder that changes while it is read is an error', async () => {
  const { folders } = probe();
  let writing = setImmediate(function write() {
    appendFileSync(join(folders.probe, 'run.sh'), '#');
    writing = setImmediate(write);
  });
  const frozen = freezeFolder(folders.probe).finally(() => clearImmediate(writing));
  await expect(frozen).rejects.toMatchObject({ code: 'folder_changed' });
});
