// What firing costs beyond starting the hook's process, and what a hook that does not match costs.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { RE2JS } from 're2js';
import { withRunner } from '#main/run/runner.ts';
import { Matcher } from '#shared/raw/matcher.ts';
import { openApp } from '../support/app.ts';
import { cleanUp, CLI, TestHome } from '../support/home.ts';
import { flag, race, report } from './measure.ts';

async function repeat(times, work) {
  for (let index = 0; index < times; index++) await work();
}

const roundsOr = (usual) => Number(flag('rounds') ?? usual);

function homeWithTrivialHook() {
  const home = new TestHome();
  const folder = home.hook('trivial');
  home.config({ coder: ['local/trivial'] });
  return { home, folder };
}

function bareSpawn(home, folder, request) {
  const child = spawn('sh', [join(folder, 'run.sh')], { cwd: home.project, env: home.env });
  child.stdin.on('error', () => {}).end(`${JSON.stringify(request)}\n`);
  return once(child, 'close');
}

function reportAgainst(name, ours, baseline, atMost) {
  report(name, ours / baseline, {
    atMost,
    detail: `${ours.toFixed(2)} ms / ${baseline.toFixed(2)} ms`,
  });
}

/** What a user waits for: planning, the snapshot, the run and its stored receipt. */
async function wholeFire() {
  const { home, folder } = homeWithTrivialHook();
  const { call } = openApp(home);
  const fire = () =>
    call('run.fire', { target: {}, spec: { event: 'PreToolUse' }, cwd: home.project });
  const { request, steps } = await fire();
  if (steps[0].receipt?.outcome !== 'continued') throw new Error('The hook did not run.');

  let edits = 0;
  const inApp = await race(roundsOr(101), {
    bare: () => bareSpawn(home, folder, request),
    unchanged: fire,
    edited() {
      edits++;
      home.write(join(folder, 'run.sh'), `exit 0 # edit ${edits}\n`);
      return fire();
    },
  });
  reportAgainst('a whole fire in the app ÷ bare spawn', inApp.unchanged, inApp.bare);
  reportAgainst('the same after an edit, with a new snapshot', inApp.edited, inApp.bare);

  const node = (...args) =>
    execFileSync(process.execPath, args, { cwd: home.project, env: home.env });
  const inTerminal = await race(roundsOr(21), {
    node: () => node('-e', '0'),
    fire: () => node(CLI, 'fire', 'PreToolUse'),
  });
  reportAgainst('hookbench fire ÷ node -e 0', inTerminal.fire, inTerminal.node);
}

/** Each further event of a conversation or a suite, which plans and snapshots only once. */
async function plannedFires() {
  const { home, folder } = homeWithTrivialHook();
  const { app } = openApp(home);
  await withRunner(app, {}, { cwd: home.project, record: true }, async (runner) => {
    const request = runner.request({ event: 'PreToolUse' });
    const bare = () => bareSpawn(home, folder, request);
    for (const [name, count, rounds] of [
      ['already planned, 20 fires, then all stored', 20, 201],
      ['already planned, one fire, until it is stored', 1, 1001],
    ]) {
      const times = await race(roundsOr(rounds), {
        bare: () => repeat(count, bare),
        ours: () => repeat(count, () => runner.fire(request)).then(runner.settled),
      });
      reportAgainst(name, times.ours / count, times.bare / count, 1.15);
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

await wholeFire();
await plannedFires();
await skipping('no match, decided by the glob', 'mcp/git/status');
await skipping('no match, decided by the regex', 'builtin/bash');
await cleanUp();
