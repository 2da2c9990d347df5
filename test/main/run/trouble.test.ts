import { expect, test } from 'vitest';
import { codes, probe } from '../../support/rig.ts';

const hintsOf = async (rig) =>
  (await rig.fire()).steps[0].hints.filter(({ code }) => code !== 'slow_hook');
const NOISE = 'seq 200 >&2';

test.each([
  [
    'x=$(no-such-jq .); exit 0',
    'stderr_not_found',
    /allowed this without checking.*Install no-such-jq/,
  ],
  ["bash -c 'no-such-jq'; exit 0", 'stderr_not_found', /Install no-such-jq/],
  ['env no-such-jq; exit 0', 'stderr_not_found', /Install no-such-jq/],
  [`python3 -c '{}["tool_input"]' || true`, 'stderr_error', /KeyError: 'tool_input'/],
  [`node -e 'null.x' || true`, 'stderr_error', /TypeError: Cannot read/],
  ['if [ a b = c ]; then exit 2; fi', 'stderr_error', /operator|expected/],
  [
    `${NOISE}; python3 -c 'import no_such'`,
    'exit_status',
    /No module named 'no_such'.*copy of its folder/,
  ],
  [`${NOISE}; node -e 'require("no-such")'`, 'exit_status', /Cannot find module 'no-such'/],
  [`${NOISE}; no-such-jq`, 'exit_status', /Exit 127.*Install no-such-jq/],
  [`${NOISE}; echo the disk is gone >&2; exit 1`, 'exit_status', /the disk is gone/],
])('%s gets %s', async (sh, code, message) => {
  expect(await hintsOf(probe({ sh }))).toEqual([{ code, message: expect.stringMatching(message) }]);
});

test.each([
  'echo "cache: not found, Error: none" >&2',
  'echo x > log.txt; cat "$0" >/dev/null',
  'cd "$(dirname "$0")"; mkdir __pycache__; echo x > __pycache__/a.pyc',
])('%s is no trouble', async (sh) => {
  expect(await hintsOf(probe({ sh }))).toEqual([]);
});

test('names the files that a run changed in its snapshot, each time', async () => {
  const sh = 'cd "$(dirname "$0")"; echo x >> log.txt; echo y >> a/kept; rm gone';
  const rig = probe({ sh, files: { 'a/kept': '', gone: '', same: '' } });
  for (const hints of [await hintsOf(rig), await hintsOf(rig)]) {
    expect(codes(hints)).toEqual(['snapshot_written']);
    expect(hints[0].message).toContain('"a/kept", "gone" and "log.txt"');
  }
});
