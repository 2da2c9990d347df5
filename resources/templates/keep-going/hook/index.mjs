import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { json } from 'node:stream/consumers';

const MAX_CONTINUATIONS = 3;

// The check is the rest of `args` in hook.json.
const [program, ...args] = process.argv.slice(2);
const check = [program, ...args].join(' ');
const { run, stop } = await json(process.stdin);

function decide() {
  // Stop also ends a turn that failed or that the user interrupted.
  if (/abort|cancel|interrupt|error|fail/.test(run.status)) return {};
  if (stop.continuations >= MAX_CONTINUATIONS) {
    return { message: `Stopped asking after ${MAX_CONTINUATIONS} tries. Run ${check} yourself.` };
  }
  if (program === 'npm' && !existsSync('package.json')) {
    return { message: 'Nothing to check: this project has no package.json.' };
  }
  // On Windows npm is a .cmd file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: Infinity,
    shell,
  });
  if (error) return { message: `Could not start ${program} (${error.code}).` };
  if (status === 0) return {};
  // A reason may be 1024 bytes at most, and the end of the output usually says what failed.
  const tail = `${stdout}${stderr}`.trim().slice(-280);
  return {
    decision: 'deny',
    reason: `${check.slice(0, 40)} fails. Fix it before you stop.\n${tail}`,
  };
}

console.log(JSON.stringify(decide()));
