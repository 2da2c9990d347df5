// `hookbench check` against Node's own start-up, and as the number of hooks grows.
import { execFileSync } from 'node:child_process';
import { cleanUp, CLI, TestHome } from '../support/home.ts';
import { race, report } from './measure.ts';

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
const start = await race(41, {
  node: () => execFileSync(process.execPath, ['-e', '0'], { env }),
  check: checking(10),
});
report('check on 10 hooks, against node -e 0', start.check / start.node, {
  atMost: 3,
  detail: `${start.check.toFixed(0)} ms / ${start.node.toFixed(0)} ms`,
});

const times = await race(15, { 0: checking(0), 50: checking(50), 500: checking(500) });
const perHook = (count) => (times[count] - times[0]) / count;
report('time a hook among 500, against one among 50', perHook(500) / perHook(50), {
  atMost: 1.1,
  detail: `${perHook(500).toFixed(2)} ms / ${perHook(50).toFixed(2)} ms, start-up left out`,
});
await cleanUp();
