// Runs the built command line against a disk that really is full, or a folder that really is read-only.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from './home.ts';

const PRIVATE_MOUNTS = ['--user', '--map-root-user', '--mount'];

/** The small disk exists only for this one command, so what is left on it is copied back. */
const ON_FULL_DISK = `
  set -e
  folder=$1 original=$2 spare=$3
  shift 3
  mount --bind "$folder" "$original"
  mount -t tmpfs -o size=32m tmpfs "$folder"
  cp -a "$original/." "$folder"
  head -c "$spare" /dev/zero >"$folder/.spare"
  cat /dev/zero >"$folder/.filler" 2>/dev/null || true
  rm "$folder/.spare"
  status=0
  "$@" || status=$?
  rm "$folder/.filler"
  find "$original" -mindepth 1 -delete
  cp -a "$folder/." "$original"
  exit $status`;

/** False outside Linux and where user namespaces are off: `test.skipIf(!canFillDisk)`. */
export const canFillDisk =
  spawnSync('unshare', [...PRIVATE_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status === 0;

/** `entry` is what Node is given in place of the command line's script. */
function run(home, wrapper, args, { input = '', env = {}, entry = [CLI] }) {
  const [program, ...words] = [...wrapper, process.execPath, ...entry, ...args];
  const { status, stdout, stderr, error } = spawnSync(program, words, {
    cwd: home.project,
    env: { ...home.env, ...env },
    input,
    encoding: 'utf8',
  });
  if (error) throw error;
  return { status, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined };
}

/** Like `home.cli`, with `folder` on a disk that has `spareBytes` left. Files take 4096 at a time. */
export function cliOnFullDisk(home, folder, args, { spareBytes = 0, ...options } = {}) {
  mkdirSync(folder, { recursive: true });
  const original = mkdtempSync(join(home.base, 'disk-'));
  const script = ['sh', '-c', ON_FULL_DISK, 'sh', folder, original, String(spareBytes)];
  return run(home, ['unshare', ...PRIVATE_MOUNTS, ...script], args, options);
}

/** Like `home.cli`, with `folder` read-only. Root gives up its power to ignore modes for the command. */
export function cliWithReadOnly(home, folder, args, options = {}) {
  mkdirSync(folder, { recursive: true });
  const { mode } = statSync(folder);
  const obeyModes = ['setpriv', '--bounding-set=-dac_override,-dac_read_search'];
  chmodSync(folder, 0o555);
  try {
    return run(home, process.getuid?.() === 0 ? obeyModes : [], args, options);
  } finally {
    chmodSync(folder, mode);
  }
}
