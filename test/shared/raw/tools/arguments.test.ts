import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { relativeToolPath, resolveToolPath } from '#main/raw/tool-paths.ts';
import { callProblem } from '#shared/raw/chain.ts';
import { backgroundJobArguments } from '#shared/raw/tools/background.ts';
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
    ['ask_user', 'multi_select', 'multiSelect'],
    ['ask_user', 'allow_other', 'allowOther'],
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
    [{ timeout_ms: '5', timeout_s: 2 }, { timeout: 5 }],
    [{ command: ['/usr/bin/sh', '-lc', 'a; b'] }, { command: 'a; b' }],
    [{ command: ['zsh', '-c', 'rm x'] }, { command: "zsh -c 'rm x'" }],
    [{ command: ['/opt/bash', '-c', 'rm x'] }, { command: "/opt/bash -c 'rm x'" }],
    [{ command: ['bash', '-C', 'rm x'] }, { command: "bash -C 'rm x'" }],
    [{ command: ['pwsh', '-c', 'rm x'] }, { command: "pwsh -c 'rm x'" }],
    [{ description: '😀'.repeat(201) }, { description: '😀'.repeat(200) }],
    [{ command: 'ls', colour: true }, { command: 'ls' }],
  ])('a shell call with %j becomes %j', (given, expected) => {
    expect(normalise('bash', given)).toEqual(expected);
  });

  test.each([
    [['C:\\ps\\PWSH.exe', '-Command', 'rm x'], 'rm x'],
    [['bash', '-c', 'rm x'], "bash -c 'rm x'"],
    [['my tool', 'a,b', "it's", 'C:\\x'], "& 'my tool' 'a,b' 'it''s' C:\\x"],
  ])('PowerShell reads the words %j as %s', (command, text) => {
    expect(normalise('powershell', { command })).toEqual({ command: text });
  });

  test.each([
    ['read_file', { view_range: ['3', 5], start_line: 9 }, { offset: 3, limit: 3 }],
    ['read_file', { view_range: [3, -1] }, { offset: 3, limit: 2147483647 }],
    ['read_file', { view_range: [3, 5], limit: 1 }, { limit: 1 }],
    ['read_file', { start_line: '4', end_line: '6', lines: 9 }, { offset: 4, limit: 3 }],
    ['read_file', { end_line: 6 }, { limit: 6 }],
    ['edit_file', { allow_multiple: true }, { replace_all: true }],
    ['edit_file', { allow_multiple: false }, {}],
    ['process', { action: 'stop', bash_id: 'a', command: 'rm' }, { action: 'stop', id: 'a' }],
    ['process', { action: 'start', timeout: '5' }, { action: 'start', timeout: '5' }],
    [
      'todo',
      { todos: [{ id: 1, step: 'Go', status: 'completed', activeForm: 'Going' }] },
      { todos: [{ id: '1', content: 'Go', status: 'done' }] },
    ],
    [
      'ask_user',
      { questions: [{ question: 'A?', multiSelect: true, options: [{ label: 'a', id: 1 }] }] },
      { questions: [{ question: 'A?', multi_select: true, options: [{ label: 'a' }] }] },
    ],
  ])('%s takes %j as %j', (tool, given, expected) => {
    expect(normalise(tool, given)).toStrictEqual(expected);
  });

  test.each(BUILTIN_TOOLS)('the sample of $identity is normal already', (tool) => {
    const sample = sampleArguments(tool);
    expect(normaliseArguments(tool.identity, sample)).toBe(sample);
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

describe('refusing before any hook', () => {
  function problemOf(tool, change) {
    const identity = `builtin/${tool}`;
    const given = normalise(tool, { ...sampleArguments(builtinTool(identity)), ...change });
    const effects = deriveEffects(identity, given, (path) => posix.resolve('/p', path));
    return callProblem({ identity, arguments: given, effects });
  }
  const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
  const item = { content: 'Go', status: 'in_progress' };

  test.each([
    ['bash', { command: '' }, 'command is empty'],
    ['bash', { command: ' \n' }, 'command is empty'],
    ['bash', { command: [] }, 'command must be of type string'],
    ['bash', { timeout: 0 }, 'timeout must be at least 1'],
    ['bash', { cwd: '' }, 'workdir is empty'],
    ['bash', { env_refs: { 'A-B': 'x' } }, "not a variable's name"],
    ['bash', { commands: [] }, 'before Raw 0.1.4'],
    ['read_file', { path: '' }, 'path is empty'],
    ['read_file', { start_line: 5, end_line: 2 }, 'limit must be at least 1'],
    ['read_file', { files: [] }, 'before Raw 0.1.4'],
    ['write_file', { patch: '' }, 'before Raw 0.1.4'],
    ['view_image', { path: '' }, 'path is empty'],
    ['edit_file', { new_string: 'Hello' }, 'old_string equals new_string'],
    ['edit_file', { old_string: '' }, 'old_string is empty'],
    ['write_file', { path: 'a'.repeat(65_536) }, 'over 64 KiB'],
    ['process', { timeout: 0 }, 'timeout must be at least 1'],
    ['process', { action: 'stop' }, 'stop needs id'],
    ['process', { cwd: '/etc' }, 'must be relative'],
    ['todo', { todos: [{ content: 'Go' }] }, 'needs content and a status'],
    ['todo', { todos: [item], mode: 'merge' }, 'needs an id'],
    ['todo', { todos: [item, item] }, 'only one item'],
    ['ask_user', { question: ' ' }, 'is empty'],
    ['ask_user', { questions: [{ question: 'A?' }] }, 'may not stand beside'],
    ['ask_user', { questions: [{ kind: 'text' }] }, 'before Raw 0.1.4'],
  ])('%s (%#)', (tool, change, problem) => {
    expect(problemOf(tool, change)).toContain(problem);
  });

  test.each([
    ['hello', 'must start with'],
    ['*** Begin Patch\n*** Delete File: a', 'must end with'],
    [patchOf(), 'line 2'],
    [patchOf('*** Add File: a', 'no plus'), 'line 3'],
    [patchOf('*** Delete File:  a'), 'line 2'],
    [patchOf('*** Update File: a', '*** Move to: b'), 'line 4 of patch must be "@@" alone'],
    [patchOf('*** Update File: a', '@@ def f():', '+x'), 'line 3 of patch must be "@@" alone'],
    [patchOf('*** Update File: a', '@@'), 'line 4'],
    [patchOf('*** Update File: a', '@@', '+x', '*** End of File', '@@', '+y'), 'line 6'],
    [`${patchOf('*** Delete File: a')}\n\n`, 'line 4'],
    [patchOf('*** Delete File: a', '*** Add File: ./a'), 'names /p/a twice'],
    [patchOf('*** Delete File: a', '*** Add File: a/b'), 'a path inside it'],
    [patchOf(...Array.from({ length: 65 }, (_, n) => `*** Delete File: ${n}`)), 'more than 64'],
  ])('a malformed patch (%#)', (patch, problem) => {
    expect(problemOf('apply_patch', { patch })).toContain(problem);
  });

  test.each(['\n', '\r\n'])('a patch with every kind of line, ended by %j, is let in', (end) => {
    const patch = patchOf(
      ...['*** Add File: empty', '*** Add File: a', '+x', '*** No newline at end of file'],
      ...['*** Update File: b', '*** Move to: c', '@@', ' x', '@@', '-y', '*** End of File'],
      '*** Delete File: d',
    );
    expect(problemOf('apply_patch', { patch: `${patch}\n`.replaceAll('\n', end) })).toBeUndefined();
  });
});

test('a background command becomes the arguments of a job', () => {
  const inProject = (folder) => relativeToolPath('/p', folder, 'linux');
  const given = { command: 'serve', workdir: '/p/web', description: '', timeout: 900_000 };
  expect(backgroundJobArguments('bash', given, inProject)).toStrictEqual({
    action: 'start',
    command: 'serve',
    cwd: 'web',
    timeout: 600_000,
  });
  expect(
    backgroundJobArguments('powershell', { command: 'serve', workdir: '.' }, inProject),
  ).toStrictEqual({ action: 'start', command: 'serve', shell: 'powershell' });
});

test("on Windows, and only there, Git Bash's drive paths are understood", () => {
  expect(resolveToolPath('D:\\p', '/c/x/y', 'win32')).toBe('C:\\x\\y');
  expect(resolveToolPath('D:\\p', '/cx/y', 'win32')).toBe('D:\\cx\\y');
  expect(resolveToolPath('/p', '/c/x', 'linux')).toBe('/c/x');
});
