import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUILTIN_TOOLS, builtinTool } from '#shared/raw/tools/builtins.ts';
import { deriveEffects } from '#shared/raw/tools/effects.ts';
import { normaliseArguments } from '#shared/raw/tools/normalise.ts';
import { sampleArguments } from '#shared/raw/tools/samples.ts';
import { argumentProblem } from '#shared/raw/tools/validate.ts';

const normalise = (tool, given) => normaliseArguments(`builtin/${tool}`, given);

describe('normalising', () => {
  test.each([
    ['read_file', 'path', 'file_path filePath absolute_path'],
    ['read_file', 'offset', 'start_line'],
    ['read_file', 'limit', 'max_lines lines'],
    ['bash', 'command', 'cmd script'],
    ['powershell', 'timeout', 'timeout_ms'],
    ['bash', 'workdir', 'cwd dir_path directory'],
    ['bash', 'run_in_background', 'is_background background'],
    ['write_file', 'content', 'file_text text contents'],
    ['edit_file', 'old_string', 'old_str oldString old_text'],
    ['edit_file', 'new_string', 'new_str newString new_text'],
    ['edit_file', 'replace_all', 'replaceAll'],
    ['apply_patch', 'patch', 'input'],
    ['process', 'timeout', 'timeout_ms'],
    ['process', 'id', 'process_id shell_id bash_id'],
  ])('%s takes %s from its own name first, then from %s', (tool, field, aliases) => {
    const names = [field, ...aliases.split(' ')];
    names.forEach((winner, index) => {
      const given = names.slice(index).map((name) => [name, name]);
      expect(normalise(tool, Object.fromEntries(given.reverse()))).toEqual({ [field]: winner });
    });
  });

  test.each([
    [{ timeout_s: 2 }, { timeout: 2000 }],
    [{ timeout_seconds: '3' }, { timeout: 3000 }],
    [
      { timeout: '90', command: '90' },
      { timeout: 90, command: '90' },
    ],
    [{ timeout: '9s' }, { timeout: '9s' }],
    [{ command: ['bash', '-c', 'a; b'] }, { command: 'a; b' }],
    [{ cmd: ['git', 'commit', '-m', "it's so"] }, { command: "git commit -m 'it'\\''s so'" }],
    [{ command: 'ls', colour: true }, { command: 'ls' }],
  ])('a shell call with %j becomes %j', (given, expected) => {
    expect(normalise('bash', given)).toEqual(expected);
  });

  test('hands back the same object when nothing changes, and for tools that are not built in', () => {
    const given = { timeout: 5, command: 'ls' };
    expect(normalise('bash', given)).toBe(given);
    expect(normaliseArguments('mcp/x/read_file', { file_path: 'a' })).toEqual({ file_path: 'a' });
  });
});

describe('effects', () => {
  const effects = (tool, given) =>
    deriveEffects(`builtin/${tool}`, given, (path) => posix.resolve('/p', path))?.files.map(
      ({ operation, path }) => `${operation} ${path}`,
    );

  test('belong to the editing tools alone', () => {
    expect(effects('write_file', { path: 'a/../b' })).toEqual(['write /p/b']);
    expect(effects('edit_file', { path: '/etc/x' })).toEqual(['edit /etc/x']);
    expect(effects('read_file', { path: 'a' })).toBeUndefined();
  });

  test.each(['\n', '\r\n'])('of a patch follow its header lines, ended by %j', (newline) => {
    const patch = [
      '*** Begin Patch',
      '*** Add File: new file',
      '+*** Delete File: only text',
      '*** Update File: kept',
      '*** Delete File: gone',
      '*** Update File: from',
      '*** Move to: to',
      '*** End Patch',
    ].join(newline);
    expect(effects('apply_patch', { patch })).toEqual([
      'write /p/new file',
      'write /p/kept',
      'delete /p/gone',
      'rename_source /p/from',
      'rename_destination /p/to',
    ]);
  });
});

describe('validating', () => {
  test.each(BUILTIN_TOOLS)('$identity accepts its own sample', (tool) => {
    expect(argumentProblem(tool.inputSchema, sampleArguments(tool))).toBeUndefined();
  });

  test.each([
    ['bash', {}, 'command is required'],
    ['bash', { command: 'ls', timeout: 1.5 }, 'timeout must be of type integer'],
    ['bash', { command: 'ls', env_refs: { A: 1 } }, 'env_refs.A must be of type string'],
    ['process', { action: 'kill' }, 'action must be start, list'],
    ['todo', { todos: [{}, { content: null }] }, 'todos[1].content must be'],
    ['ask_user', { options: ['a', { label: 'b' }, 3] }, 'options[2] must be'],
  ])('%s refuses %j', (tool, given, problem) => {
    expect(argumentProblem(builtinTool(`builtin/${tool}`).inputSchema, given)).toContain(problem);
  });
});
