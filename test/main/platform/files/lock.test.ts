import { spawnSync } from 'node:child_process';
import {
  existsSync,
  readFileSync,
  readdirSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withLock } from '#main/platform/files/lock.ts';
import { TestHome } from '../../../support/home.ts';

const DEAD = JSON.stringify({ pid: spawnSync('true').pid, nonce: 'n' });
const LIVE = JSON.stringify({ pid: process.pid, nonce: 'n' });

function locked(content, ageSeconds) {
  const { project } = new TestHome();
  const path = join(project, 'file');
  const mutex = `${path}.mutex`;
  if (content !== undefined) {
    const time = Date.now() / 1000 - ageSeconds;
    writeFileSync(mutex, content);
    utimesSync(mutex, time, time);
  }
  return { project, path, mutex };
}

test("the lock has Raw's name, mode and content, and goes even if the work fails", async () => {
  const { path, mutex } = locked();
  const failing = withLock(path, async () => {
    expect(statSync(mutex).mode & 0o777).toBe(0o600);
    expect(JSON.parse(readFileSync(mutex, 'utf8'))).toEqual({
      pid: process.pid,
      nonce: expect.stringMatching(/^[0-9a-f-]{36}$/),
      createdAt: expect.any(Number),
    });
    throw new Error('the work failed');
  });
  await expect(failing).rejects.toThrow('the work failed');
  expect(existsSync(mutex)).toBe(false);
});

test.each([
  ['a live owner, however old', LIVE, 3600],
  ['no readable owner, for 30 s', '{"pi', 10],
])('a lock with %s is busy and is left alone', async (_, content, age) => {
  const { path, mutex } = locked(content, age);
  await expect(withLock(path, async () => {}, { busyAfterMs: 100 })).rejects.toMatchObject({
    code: 'busy',
    message: expect.stringContaining(mutex),
  });
  expect(readFileSync(mutex, 'utf8')).toBe(content);
});

test.each([
  ['a dead owner', DEAD, 1],
  ['a dead owner and a time in the future', DEAD, -3600],
  ['no readable owner', '', 31],
])('an old lock with %s is taken over by one waiter at a time', async (_, content, age) => {
  const { project, path } = locked(content, age);
  let count = 0;
  const increment = async () => {
    const seen = count;
    await tick();
    count = seen + 1;
  };
  await Promise.all(Array.from({ length: 8 }, () => withLock(path, increment)));
  expect(count).toBe(8);
  expect(readdirSync(project)).toEqual([]);
});

test('a dangling link is no lock', async () => {
  const { project, path, mutex } = locked();
  symlinkSync('nowhere', mutex);
  expect(await withLock(path, async () => readdirSync(project))).toEqual(['file.mutex']);
});

test("a lock that has become someone else's is not released", async () => {
  const { path, mutex } = locked();
  await withLock(path, async () => writeFileSync(mutex, LIVE));
  expect(readFileSync(mutex, 'utf8')).toBe(LIVE);
});
