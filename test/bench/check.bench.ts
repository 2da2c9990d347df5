// `hookbench check` against Node's own start-up, and as the number of hooks grows.
import { execFileSync } from 'node:child_process';
import { cleanUp, CLI, TestHome } from '../support/home.ts';
import { flag, race, report } from './measure.ts';

/** Gives a function that checks `count` attached hooks, each with a condition of its own. */
function checking(count) {
  const home = new TestHome();
  const ids = Array.from({ length: count }, (_, index) => {
    const when = { source: 'arguments', any: 'command', regex: `(^|[;&|])\\s*tool${index}(\\s|$)` };
    home.hook(`hook-${index}`, { events: [{ name: 'PreToolUse', match: 'builtin/bash', when }] });
    return `local/hook-${index}`;
  });
  home.config({ coder: { tools: { use: ['builtin/bash'] }, hooks: { use: ids } } });
  return () => {
    const said = execFileSync(process.execPath, [CLI, 'check'], {
      env: home.env,
      encoding: 'utf8',
    });
    if (said !== `Checked ${count} hooks: no problems.\n`) throw new Error(said);
  };
}

const { env } = new TestHome();
const start = await race(Number(flag('rounds') ?? 41), {
  node: () => execFileSync(process.execPath, ['-e', '0'], { env }),
  check: checking(10),
});
report('check on 10 hooks, against node -e 0', start.check / start.node, {
  atMost: 3.5,
  detail: `${start.check.toFixed(0)} ms / ${start.node.toFixed(0)} ms`,
});

// The difference between two sizes leaves out all that a check does only once.
const times = await race(Number(flag('rounds') ?? 15), {
  50: checking(50),
  500: checking(500),
  950: checking(950),
});
const marginal = (from, to) => (times[to] - times[from]) / (to - from);
report('one more hook, from 50 to 500, against node -e 0', (marginal(50, 500) / start.node) * 100, {
  unit: '%',
  detail: `${marginal(50, 500).toFixed(2)} ms a hook`,
});
report('one more hook from 500 to 950, against 50 to 500', marginal(500, 950) / marginal(50, 500), {
  atMost: 1.1,
  detail: `${marginal(500, 950).toFixed(2)} ms a hook`,
});
await cleanUp();
