// What the removal guard makes of a file of shell commands, one on each line. They are only read.
import { readFileSync } from 'node:fs';
import { compileRegex } from '#shared/raw/regex.ts';
import manifest from '../../resources/templates/removal-guard/hook/hook.json';
import { findRemoval } from '../../resources/templates/removal-guard/hook/removals.mjs';
import { flag } from './measure.ts';

const path = flag('commands');
if (path) {
  const commands = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  const matching = (regex) => commands.filter((command) => compileRegex(regex).test(command));
  const started = matching(manifest.events[0].when.regex);
  console.table({
    commands: commands.length,
    'start the script': started.length,
    denied: started.filter((command) => findRemoval(command)).length,
    'denied by a plain regex': matching('(^|[;&|()\\n])\\s*rm(\\s|$)').length,
  });
} else {
  console.log('  skipped: give --commands=FILE');
}
