// What dispatching costs beyond starting the hook's process, and what a hook that does not match costs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { RE2JS } from 're2js';
import { withRunner } from '#main/run/runner.ts';
import { Matcher } from '#shared/raw/matcher.ts';
import { openApp } from '../support/app.ts';
import { cleanUp, TestHome } from '../support/home.ts';
import { race, report } from './measure.ts';

async function repeat(times, work) {
  for (let index = 0; index < times; index++) await work();
}

async function dispatching() {
  const home = new TestHome();
  const script = join(home.hook('trivial'), 'run.sh');
  home.config({ coder: ['local/trivial'] });
  const { app } = openApp(home);
  await withRunner(app, {}, { cwd: home.project, record: true }, async (runner) => {
    const request = runner.request({ event: 'PreToolUse' });
    const stdin = `${JSON.stringify(request)}\n`;
    const bare = () => {
      const child = spawn('sh', [script], { cwd: home.project, env: home.env });
      child.stdin.on('error', () => {}).end(stdin);
      return once(child, 'close');
    };
    for (const [name, count, rounds] of [
      ['dispatch, 20 in a row, then all receipts stored', 20, 201],
      ['dispatch, waiting for each receipt to be stored', 1, 1001],
    ]) {
      const times = await race(rounds, {
        bare: () => repeat(count, bare),
        ours: () => repeat(count, () => runner.fire(request)).then(runner.settled),
      });
      const detail = `${(times.ours / count).toFixed(2)} ms / ${(times.bare / count).toFixed(2)} ms`;
      report(name, times.ours / times.bare, { atMost: 1.15, detail });
    }
  });
}

const COMMANDS = [
  'ls -la',
  'npm run format',
  'git status --short && git diff --stat',
  "grep -rn 'confirm' src | sort | uniq -c | head -20",
  'cd packages/app; npx vitest run test/parser.test.ts --reporter verbose 2>&1 | tail -40',
];

/** The least that compiling both patterns on every call involves. */
function decideByCompiling({ match, when }, call) {
  const glob = match
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll('?', '.');
  const covers = new RegExp(`^${glob}$`, 's');
  const regex = RE2JS.compile(when.regex);
  return covers.test(call.identity) && regex.test(call.arguments.command) ? 'start' : 'skip';
}

async function skipping(name, identity) {
  const when = { source: 'arguments', any: 'command', regex: '(^|[;&|()\\n])\\s*rm(\\s|$)' };
  const subscription = { name: 'PreToolUse', match: 'builtin/*sh', when };
  const matcher = new Matcher([subscription]);
  const calls = Array.from({ length: 1000 }, (_, index) => ({
    identity,
    arguments: { command: `${COMMANDS[index % COMMANDS.length]} # ${index}` },
  }));
  const skipAll = (decide) => () => {
    if (calls.some((call) => decide(call) !== 'skip')) throw new Error('A call matched.');
  };
  const { ours, compiling } = await race(21, {
    ours: skipAll((call) => matcher.decide('PreToolUse', call)),
    compiling: skipAll((call) => decideByCompiling(subscription, call)),
  });
  report(name, compiling / ours, {
    atLeast: 20,
    detail: `${compiling.toFixed(1)} µs / ${ours.toFixed(2)} µs`,
  });
}

await dispatching();
await skipping('no match, decided by the glob', 'mcp/git/status');
await skipping('no match, decided by the regex', 'builtin/bash');
await cleanUp();
