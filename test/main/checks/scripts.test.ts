// The checks of scripts, as `check`, the editor and a fire meet them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { programsOf } from '#main/packages/prerequisites.ts';
import { codes, probe, when } from '../../support/rig.ts';

const id = 'agent/probe';
const saying = (text) => expect.stringContaining(text);
const gateOn = (match) => ({ events: [{ name: 'PreToolUse', match }] });
const fix = ({ call }) => call('hooks.fix', { ids: [id] });
const read = ({ folders }, name) => readFileSync(join(folders.probe, name), 'utf8');

test('a syntax error is an error at its line, and the agent still starts as in Raw', async () => {
  const rig = probe({ sh: 'if ((((' });
  expect(await rig.findings()).toMatchObject([
    { severity: 'error', code: 'script_syntax', line: 2, message: saying('blocks every call') },
  ]);
  expect((await rig.fire()).verdict).toBe('deny');
});

test.each([
  ['has a wrong field', '{"name":"probe","events":[],"command":"sh","args":["./run.sh"]}'],
  ['is cut off', '{"name":'],
])('a draft script is checked while the manifest %s', async (_, manifest) => {
  const draft = { 'hook.json': manifest, 'run.sh': 'true\nif then' };
  const { findings } = await probe().call('hooks.inspect', { id, draft });
  expect(findings[0].file).toBe('hook.json');
  expect(findings.at(-1)).toMatchObject({ code: 'script_syntax', file: 'run.sh', line: 2 });
});

test('the fixes turn a gate that allows everything into one that denies', async () => {
  const sh = 'in=$(cat)\n[[ -n $in ]] && grep -qf patterns.txt <<<"$in" && exit 2\nexit 0';
  const rig = probe({ sh, files: { 'patterns.txt': 'printf\n' } });
  expect(codes(await rig.findings())).toEqual(['script_needs_bash', 'path_in_project']);
  await fix(rig);
  expect(await rig.findings()).toEqual([]);
  expect((await rig.fire()).verdict).toBe('deny');
});

test('every wrong name is fixed, and no other byte changes', async () => {
  const script = (key, name) =>
    `\uFEFFconst r = JSON.parse(require('fs').readFileSync(0)); r.tool.${key}; r.tool.${key};\r\nr.tool.name === '${name}';\r\n`;
  const files = { 'a.cjs': script('args', 'Bash') };
  const rig = probe({ ...gateOn('builtin/bash'), command: 'node', args: ['./a.cjs'], files });
  await fix(rig);
  expect(read(rig, 'a.cjs')).toBe(script('arguments', 'bash'));
});

test.each([
  ['a.rb', 'sh-like', 'puts 1', 'it is run by sh-like'],
  ['a.mjs', 'node', ';'.repeat(5 * 1024 * 1024), 'it is over 1 MiB'],
])('%s is skipped with a note', async (file, command, text, why) => {
  const { call } = probe({ command, args: [`./${file}`], files: { [file]: text } });
  expect((await call('hooks.inspect', { id })).scripts).toEqual([
    { file, checked: 'nothing', why },
  ]);
  expect((await call('hooks.check', {})).notes).toEqual([
    { hook: id, message: `${file} was not checked: ${why}.` },
  ]);
});

test('a sibling tool that gets past a gate is named, and subscribed to', async () => {
  const tools = { use: ['builtin/bash', 'builtin/process'] };
  const rig = probe({ ...when('builtin/bash', 'command', 'rm'), sh: 'exit 2' }, { tools });
  expect(await rig.findings()).toMatchObject([
    { code: 'sibling_unguarded', agent: 'coder', message: saying('builtin/process') },
  ]);
  await fix(rig);
  expect(await rig.findings()).toEqual([]);
  const call = { tool: 'builtin/process', arguments: { action: 'start', command: 'rm x' } };
  expect((await rig.fire(call)).verdict).toBe('deny');
});

test('a sibling whose calls the script could not read is named with no automatic fix', async () => {
  const sh = 'jq -e .tool.arguments.path && exit 2';
  const findings = await probe({ ...gateOn('builtin/write_file'), sh }).findings();
  expect(findings.at(-1)).toMatchObject({ message: saying('apply_patch'), action: undefined });
});

test('a guard on tools that its agent lacks can never start there', async () => {
  const tools = { use: ['builtin/read_file'] };
  expect(codes(await probe(gateOn('builtin/bash'), { tools }).findings())).toEqual([
    'hook_never_starts',
  ]);
});

test("the programs that a script needs are among a package's prerequisites", async () => {
  const bytes = Buffer.from('cat | jq . 2>/dev/null\ncommand -v say && say done');
  const manifest = { command: 'sh', args: ['./run.sh'], events: [{ name: 'PreToolUse' }] };
  const files = new Map([['run.sh', { bytes, executable: false }]]);
  expect(await programsOf({ manifest, files })).toEqual(['sh', 'jq']);
});

test('a script outside the folder is copied in, and any other file is left where it is', async () => {
  const here = '"$(dirname "$0")';
  const rig = probe({ sh: `cat ${here}/../../lib/token.txt" >&2\n. ${here}/../../lib/common.sh"` });
  rig.home.write(join(rig.home.rawDir, 'lib/common.sh'), 'echo \'{"decision":"deny"}\'');
  rig.home.write(join(rig.home.rawDir, 'lib/token.txt'), 'secret');
  await fix(rig);
  expect(await rig.findings()).toMatchObject([{ code: 'script_outside_folder', line: 2 }]);
  expect((await rig.fire()).steps[0].receipt.outcome).toBe('denied');
});

test("a request in another agent's fields says that a sample was tested", async () => {
  const { warnings } = await probe().fire({ request: { tool_name: 'Bash', tool_input: {} } });
  expect(warnings).toMatchObject([{ code: 'foreign_request', fix: saying('tool.arguments') }]);
});
