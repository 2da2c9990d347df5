import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { editorTypeFiles } from '../../../build/editor-types/files.ts';
import { ROOT, TestHome } from '../../support/home.ts';

const TYPES = join(ROOT, 'resources/types');
const TEMPLATES = join(ROOT, 'resources/templates');

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

test('the shipped types are those of the tables (if not, npm run editor-types)', async () => {
  for (const [path, text] of await editorTypeFiles()) expect(readFileSync(path, 'utf8')).toBe(text);
});

test('the schema accepts the blank templates, and refuses what Raw refuses', () => {
  const isValid = new Ajv({ strict: false }).compile(readJson(TYPES, 'hook.schema.json'));
  const manifests = readdirSync(TEMPLATES)
    .filter((name) => name.startsWith('blank'))
    .map((name) => readJson(TEMPLATES, name, 'hook/hook.json'));
  expect(manifests.map((manifest) => isValid(manifest))).toEqual([true, true, true]);
  for (const fault of [
    { $schema: './hook.schema.json' },
    { protocol_version: undefined },
    { name: 'My hook' },
    { events: [{ name: 'Stop', match: '*' }] },
    { events: [{ name: 'PreToolUse', when: { any: 'command', regex: 'rm' } }] },
  ])
    expect(isValid({ ...manifests[0], ...fault }), JSON.stringify(fault)).toBe(false);
});

test('the declarations catch a wrong field and a wrong reply in JavaScript', () => {
  const home = new TestHome();
  const { project } = home;
  const script = join(project, 'index.mjs');
  home.write(
    script,
    `/** @type {import('./raw-hook').PreToolUseRequest<import('./raw-hook').BashArguments>} */
    const request = JSON.parse('');
    request.tool.arguments.command.trim();
    request.tool_input;
    /** @type {import('./raw-hook').PreToolUseReply} */
    export const reply = { decision: 'block' };`,
  );
  cpSync(TYPES, project, { recursive: true });
  const options = { allowJs: true, checkJs: true, noEmit: true, types: [], lib: ['lib.es5.d.ts'] };
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([script], options));
  expect(errors.map(({ messageText }) => messageText)).toEqual([
    expect.stringContaining("'tool_input' does not exist"),
    expect.stringContaining('"block"'),
  ]);
});

test('the Python types load', ({ skip }) => {
  const python = (code) => execFileSync('python3', ['-Bc', code], { cwd: TYPES }).toString().trim();
  skip(python('import sys; print(sys.version_info < (3, 11))') === 'True', 'They need Python 3.11');
  const code =
    'from raw_hook import *; HookRequest[BashArguments]; print(*BashArguments.__required_keys__)';
  expect(python(code)).toBe('command');
});
