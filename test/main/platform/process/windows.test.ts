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
const POWERSHELL = 'D:\\Win\\System32\\WindowsPowerShell\\v1.0\\powershell.exe';

function launch(name, args, installed, more = {}) {
  const lookUp = async (program) =>
    windowsCandidates(program, env).find((path) => installed.includes(path));
  return windowsLaunch(`C:\\s\\${name}`, args, {
    env: { ...env, ...more },
    cwd: 'C:\\repo',
    lookUp,
  });
}

test('a bare command is tried with each PATHEXT in each folder, never the working one', () => {
  expect(windowsCandidates('npm', env)).toEqual([
    'C:\\bin\\npm.exe',
    'C:\\bin\\npm.cmd',
    `${GIT}\\cmd\\npm.exe`,
    `${GIT}\\cmd\\npm.cmd`,
  ]);
  expect(windowsCandidates('npm.CMD', env)[0]).toBe('C:\\bin\\npm.CMD');
  expect(windowsCandidates('python3.12', env)[1]).toBe('C:\\bin\\python3.12.exe');
});

test.each([
  ['x.js', ['C:\\bin\\node.exe']],
  ['x.MJS', ['C:\\bin\\node.exe']],
  ['x.cjs', ['C:\\bin\\node.exe']],
  ['x.ps1', ['C:\\bin\\pwsh.exe', POWERSHELL]],
  ['x.ps1', [POWERSHELL, 'C:\\bin\\powershell.exe']],
  ['x.sh', ['C:\\bin\\bash.exe']],
  ['x.sh', [`${GIT}\\bin\\bash.exe`, `${GIT}\\cmd\\git.exe`, 'C:\\bin\\bash.exe']],
])('%s runs with the first of %j', async (name, installed) => {
  const { file, args } = await launch(name, ['a b'], installed);
  expect([file, ...args.slice(-2)]).toEqual([installed[0], `C:\\s\\${name}`, 'a b']);
  expect(await launch(name, [], [])).toBeUndefined();
});

test.each([
  ['x.sh', { RAW_BASH_PATH: 'E:\\bash.exe' }, 'E:\\bash.exe'],
  ['x.sh', { LocalAppData: 'C:\\me' }, 'C:\\me\\Programs\\Git\\bin\\bash.exe'],
  ['x.ps1', { RAW_POWERSHELL_PATH: 'mine' }, 'C:\\bin\\mine.exe'],
  ['x.ps1', { ProgramFiles: 'C:\\P' }, 'C:\\P\\PowerShell\\7\\pwsh.exe'],
])('%s with %j runs with %s', async (name, variables, shell) => {
  const installed = ['C:\\bin\\bash.exe', POWERSHELL, shell];
  expect((await launch(name, [], installed, variables)).file).toBe(shell);
});

test.each(['D:\\Win\\System32', 'C:\\me\\WindowsApps', 'C:\\repo\\tools'])(
  'the bash in %s is never picked unasked',
  async (Path) => {
    expect(await launch('x.sh', [], [`${Path}\\bash.exe`], { Path })).toBeUndefined();
  },
);

test("only a shim of npm's gets its arguments escaped twice", async () => {
  const { args } = await launch('node_modules\\.bin\\x.cmd', ['a&b'], []);
  expect(args[3]).toBe('"C:\\s\\node_modules\\.bin\\x.cmd ^^^"a^^^&b^^^""');
});

test('a program starts directly', async () => {
  expect(await launch('x.exe', ['a&b'], [])).toEqual({ file: 'C:\\s\\x.exe', args: ['a&b'] });
});

test.each(['cmd', 'bat'])(
  'a .%s file goes through cmd.exe with nothing left to expand',
  async (type) => {
    expect(await launch(`my x.${type}`, ['a&b', '%PATH%', 'q"\\'], [])).toEqual({
      file: 'D:\\Win\\System32\\cmd.exe',
      args: ['/d', '/s', '/c', `"C:\\s\\my^ x.${type} ^"a^&b^" ^"^%PATH^%^" ^"q\\^"\\\\^""`],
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
