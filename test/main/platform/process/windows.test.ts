import { expect, test } from 'vitest';
import {
  windowsCandidates,
  windowsLaunch,
  windowsTreeKill,
} from '#main/platform/process/windows.ts';

const env = {
  Path: 'C:\\bin;.;;tools;"C:\\Program Files\\Git\\cmd"',
  PathExt: '.EXE;.CMD',
  SystemRoot: 'D:\\Win',
};
const GIT = 'C:\\Program Files\\Git';

function launch(name, args, installed) {
  const lookUp = async (program) =>
    windowsCandidates(program, env).find((path) => installed.includes(path));
  return windowsLaunch(`C:\\s\\${name}`, args, env, lookUp);
}

test('a bare command is tried with each PATHEXT in each folder, never the working one', () => {
  expect(windowsCandidates('npm', env)).toEqual([
    'C:\\bin\\npm.exe',
    'C:\\bin\\npm.cmd',
    `${GIT}\\cmd\\npm.exe`,
    `${GIT}\\cmd\\npm.cmd`,
  ]);
  expect(windowsCandidates('npm.CMD', env)[0]).toBe('C:\\bin\\npm.CMD');
  expect(windowsCandidates('python3.12', env)[0]).toBe('C:\\bin\\python3.12.exe');
});

test.each([
  ['x.js', ['C:\\bin\\node.exe']],
  ['x.MJS', ['C:\\bin\\node.exe']],
  ['x.cjs', ['C:\\bin\\node.exe']],
  ['x.ps1', ['C:\\bin\\pwsh.exe', 'C:\\bin\\powershell.exe']],
  ['x.ps1', ['C:\\bin\\powershell.exe']],
  ['x.sh', [`${GIT}\\bin\\bash.exe`, `${GIT}\\cmd\\git.exe`, 'C:\\bin\\bash.exe']],
])('%s runs with the first of %j', async (name, installed) => {
  const { file, args } = await launch(name, ['a b'], installed);
  expect([file, ...args.slice(-2)]).toEqual([installed[0], `C:\\s\\${name}`, 'a b']);
  expect(await launch(name, [], ['C:\\bin\\bash.exe'])).toBeUndefined();
});

test('a program starts directly', async () => {
  expect(await launch('x.exe', ['a&b'], [])).toEqual({ file: 'C:\\s\\x.exe', args: ['a&b'] });
});

test.each(['cmd', 'bat'])(
  'a .%s file goes through cmd.exe with nothing left to expand',
  async (type) => {
    expect(await launch(`my x.${type}`, ['a&b', '%PATH%', 'q"\\'], [])).toEqual({
      file: 'D:\\Win\\System32\\cmd.exe',
      args: [
        '/d',
        '/s',
        '/c',
        `"C:\\s\\my^ x.${type} ^^^"a^^^&b^^^" ^^^"^^^%PATH^^^%^^^" ^^^"q\\^^^"\\\\^^^""`,
      ],
      verbatim: true,
    });
  },
);

test('the whole tree is ended, by a program that PATH cannot replace', () => {
  expect(windowsTreeKill(42, env)).toEqual({
    file: 'D:\\Win\\System32\\taskkill.exe',
    args: ['/pid', '42', '/t', '/f'],
  });
});
