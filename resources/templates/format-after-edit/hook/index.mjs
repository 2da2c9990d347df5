import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { json } from 'node:stream/consumers';

const { cwd, tool } = await json(process.stdin);

// Only the project's own Prettier is used: npx would be slow, and might download one.
const prettier = join(cwd, 'node_modules', 'prettier', 'bin', 'prettier.cjs');

/** The formatter's command for a file. A new file type also belongs in the regex in hook.json. */
function formatterFor(path) {
  if (path.endsWith('.py')) return ['ruff', 'format', '--force-exclude', path];
  if (path.endsWith('.go')) return ['gofmt', '-w', path];
  if (existsSync(prettier))
    return [process.execPath, prettier, '--write', '--ignore-unknown', path];
}

const problems = new Set();
for (const { path } of tool.effects.files) {
  const inProject = path.startsWith(join(cwd, sep)) && existsSync(path);
  if (!inProject) continue;
  const [program, ...args] = formatterFor(path) ?? [];
  if (!program) {
    problems.add('not formatted: Prettier 3 is not installed in this project');
    continue;
  }
  // The formatter's output goes to stderr, because stdout is for the reply alone.
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (error) problems.add(`not formatted: ${program} is not installed`);
  else if (status !== 0) problems.add(`could not format ${basename(path)}`);
}

// A message may be 512 bytes at most.
const message = [...problems].join('; ').slice(0, 160);
if (message) console.log(JSON.stringify({ message }));
