import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import which from 'which';
import { onCleanUp } from './home.ts';

const PROGRAMS = ['dbus-run-session', 'dbus-send', 'gnome-keyring-daemon'];
const onLinux = process.platform === 'linux';
const installed = PROGRAMS.every((program) => which.sync(program, { nothrow: true }));

/** Linux CI must prove the real keyring, so there a missing program fails the tests instead. */
export const skipKeyring = !onLinux || (!installed && process.env.CI !== 'true');

// Asking the bus who owns the name, unlike calling the service, never starts a second, locked daemon.
const SESSION = `
printf password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
until dbus-send --session --print-reply --dest=org.freedesktop.DBus / \\
  org.freedesktop.DBus.NameHasOwner string:org.freedesktop.secrets | grep -q true
do kill -0 $! || exit 1; sleep 0.05; done
echo "$DBUS_SESSION_BUS_ADDRESS"
read -r _
kill $!; wait`;

/** Starts a real, unlocked gnome-keyring on a private bus, and points `home.env` at it. */
export async function startKeyring(home) {
  if (!installed) throw new Error(`The keyring tests need ${PROGRAMS.join(', ')}.`);
  const XDG_RUNTIME_DIR = join(home.base, 'run');
  mkdirSync(XDG_RUNTIME_DIR, { mode: 0o700 });
  const { GNOME_KEYRING_CONTROL, DISPLAY, ...env } = home.env;
  const session = spawn('dbus-run-session', ['--', 'sh', '-c', SESSION], {
    env: { ...env, XDG_RUNTIME_DIR },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const exited = once(session, 'exit');
  onCleanUp(async () => {
    session.stdin.end();
    await exited;
  });
  for await (const address of createInterface(session.stdout)) {
    home.env.DBUS_SESSION_BUS_ADDRESS = address;
    return;
  }
  throw new Error('gnome-keyring-daemon exited before it was ready.');
}

/** Points `home.env` at a bus that does not exist, so that the developer's own is never found. */
export function withoutKeyring(home) {
  home.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${join(home.base, 'no-bus')}`;
}
