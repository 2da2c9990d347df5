// Raw's launch rules on Windows, as pure functions so that they are tested on every OS.
import { win32 } from 'node:path';
import type { Env } from '../app/locations.ts';

export interface Launch {
  file: string;
  args: string[];
  /** The arguments are already quoted for cmd.exe. */
  verbatim?: boolean;
}

export interface Surroundings {
  env: Env;
  /** The working folder. A shell inside it is used only if a variable names it. */
  cwd: string;
  /** Finds a bare name on PATH, or confirms an absolute path. */
  lookUp(program: string): Promise<string | undefined>;
}

const POWERSHELL_FLAGS = [
  '-NoLogo',
  '-NoProfile',
  '-NonInteractive',
  '-ExecutionPolicy',
  'Bypass',
  '-File',
];

/** Names are case-insensitive, and an empty value counts as unset. */
function variable(env: Env, name: string): string | undefined {
  return Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1] || undefined;
}

/** Relative entries are left out: they mean the working folder. */
function pathFolders(env: Env): string[] {
  return (variable(env, 'PATH') ?? '')
    .split(';')
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter(win32.isAbsolute);
}

function windowsFolder(env: Env): string {
  return variable(env, 'SYSTEMROOT') ?? variable(env, 'WINDIR') ?? 'C:\\Windows';
}

function systemProgram(name: string, env: Env): string {
  return win32.join(windowsFolder(env), 'System32', name);
}

function isWithin(folder: string, path: string): boolean {
  const way = win32.relative(folder, path);
  return way.split('\\')[0] !== '..' && !win32.isAbsolute(way);
}

/** Where a command may be, in order: as named if it has an extension, then with each of PATHEXT. */
export function windowsCandidates(program: string, env: Env): string[] {
  const extensions = (variable(env, 'PATHEXT') ?? '.COM;.EXE;.BAT;.CMD')
    .toLowerCase()
    .split(';')
    .filter(Boolean);
  const names = extensions.map((extension) => program + extension);
  if (win32.extname(program)) names.unshift(program);
  if (win32.isAbsolute(program)) return names;
  return pathFolders(env).flatMap((folder) => names.map((name) => win32.join(folder, name)));
}

const escapeForCmd = (text: string) => text.replace(/[()[\]%!^"`<>&|;, *?]/g, '^$&');

/** The line for cmd.exe. A shim of npm's hands its arguments to cmd.exe again, which unescapes them again. */
function batchLine(path: string, args: string[]): string {
  const isShim = /node_modules\\\.bin\\[^\\]+\.cmd$/i.test(path);
  const escaped = args
    .map((argument) => `"${argument.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`)
    .map(escapeForCmd);
  return [escapeForCmd(path), ...(isShim ? escaped.map(escapeForCmd) : escaped)].join(' ');
}

/** The path below the folder that a variable names, if it is set. */
function below(env: Env, name: string, path: string): string[] {
  const folder = variable(env, name);
  return folder ? [win32.join(folder, path)] : [];
}

function powerShellPlaces({ env, cwd }: Surroundings): string[] {
  return [
    ...pathFolders(env).map((folder) => win32.join(folder, 'pwsh.exe')),
    ...below(env, 'PROGRAMFILES', 'PowerShell\\7\\pwsh.exe'),
    systemProgram('WindowsPowerShell\\v1.0\\powershell.exe', env),
  ].filter((path) => !isWithin(cwd, path));
}

/** The `bash.exe` of Windows itself and of its app aliases is WSL's, which cannot see Windows paths. */
async function gitBashPlaces({ env, cwd, lookUp }: Surroundings): Promise<string[]> {
  const besideGit = [];
  for (const folder of pathFolders(env)) {
    const root = /^(.*)\\(cmd|mingw(32|64)\\bin)\\?$/i.exec(win32.normalize(folder))?.[1];
    if (root && (await lookUp(win32.join(folder, 'git.exe'))))
      besideGit.push(win32.join(root, 'bin\\bash.exe'));
  }
  const isWsl = (path: string) =>
    isWithin(windowsFolder(env), path) || /\\WindowsApps\\/i.test(path);
  return [
    ...below(env, 'PROGRAMFILES', 'Git\\bin\\bash.exe'),
    ...below(env, 'PROGRAMW6432', 'Git\\bin\\bash.exe'),
    ...below(env, 'LOCALAPPDATA', 'Programs\\Git\\bin\\bash.exe'),
    ...besideGit,
    ...pathFolders(env).map((folder) => win32.join(folder, 'bash.exe')),
  ].filter((path) => !isWsl(path) && !isWithin(cwd, path));
}

/** How to start the file at an absolute path; undefined when its interpreter is not installed. */
export async function windowsLaunch(
  path: string,
  args: string[],
  surroundings: Surroundings,
): Promise<Launch | undefined> {
  const { env, lookUp } = surroundings;
  const chosen = (name: string) => {
    const program = variable(env, name);
    return program === undefined ? undefined : [program];
  };
  const through = async (places: string[], flags: string[] = []) => {
    for (const place of places) {
      const file = await lookUp(place);
      if (file) return { file, args: [...flags, path, ...args] };
    }
    return undefined;
  };
  switch (win32.extname(path).toLowerCase()) {
    case '.js':
    case '.mjs':
    case '.cjs':
      return through(['node']);
    case '.ps1':
      return through(
        chosen('RAW_POWERSHELL_PATH') ?? powerShellPlaces(surroundings),
        POWERSHELL_FLAGS,
      );
    case '.sh':
      return through(chosen('RAW_BASH_PATH') ?? (await gitBashPlaces(surroundings)));
    case '.cmd':
    case '.bat':
      return {
        file: systemProgram('cmd.exe', env),
        args: ['/d', '/s', '/c', `"${batchLine(win32.normalize(path), args)}"`],
        verbatim: true,
      };
    default:
      return { file: path, args };
  }
}

/** Windows has no process groups to signal, so the whole tree is ended at once. */
export function windowsTreeKill(pid: number, env: Env): Launch {
  return { file: systemProgram('taskkill.exe', env), args: ['/pid', String(pid), '/t', '/f'] };
}
