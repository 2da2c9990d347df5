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

const problems = [];
for (const { path } of tool.effects.files) {
  const inProject = path.startsWith(join(cwd, sep)) && existsSync(path);
  const [program, ...args] = (inProject && formatterFor(path)) || [];
  if (!program) continue;
  // The formatter's output goes to stderr, because stdout is for the reply alone.
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (error) problems.push(`${program} is not installed`);
  else if (status !== 0) problems.push(`could not format ${basename(path)}`);
}

// A message may be 512 bytes at most.
if (problems.length) console.log(JSON.stringify({ message: problems.join('; ').slice(0, 160) }));
