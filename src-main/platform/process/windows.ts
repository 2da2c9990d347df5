// Raw's launch rules on Windows, as pure functions so that they are tested on every OS.
import { win32 } from 'node:path';
import type { Env } from '../app/locations.ts';

export interface Launch {
  file: string;
  args: string[];
  /** The arguments are already quoted for cmd.exe. */
  verbatim?: boolean;
}

/** Finds a bare name on PATH, or confirms an absolute path. */
export type Lookup = (program: string) => Promise<string | undefined>;

function variable(env: Env, name: string): string | undefined {
  return Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}

/** Where a command may be, in order. Relative PATH entries are left out: they mean the working folder. */
export function windowsCandidates(program: string, env: Env): string[] {
  if (win32.isAbsolute(program)) return [program];
  const extensions = (variable(env, 'PATHEXT') ?? '.COM;.EXE;.BAT;.CMD')
    .toLowerCase()
    .split(';')
    .filter(Boolean);
  const names = extensions.includes(win32.extname(program).toLowerCase())
    ? [program]
    : extensions.map((extension) => program + extension);
  const folders = (variable(env, 'PATH') ?? '')
    .split(';')
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  return folders
    .filter(win32.isAbsolute)
    .flatMap((folder) => names.map((name) => win32.join(folder, name)));
}

const escapeForCmd = (text: string) => text.replace(/[()[\]%!^"`<>&|;, *?]/g, '^$&');

/** Quoted for the program's own parser, then escaped twice: for cmd.exe and for the batch file's `%*`. */
function batchArgument(argument: string): string {
  const quoted = `"${argument.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;
  return escapeForCmd(escapeForCmd(quoted));
}

/** `bash` on PATH may be WSL's, which cannot see Windows paths; Git's is found from `git`. */
async function gitBash(env: Env, lookUp: Lookup): Promise<string | undefined> {
  const git = await lookUp('git');
  const roots = git ? [win32.join(git, '..', '..'), win32.join(git, '..', '..', '..')] : [];
  roots.push(win32.join(variable(env, 'PROGRAMFILES') ?? 'C:\\Program Files', 'Git'));
  for (const root of roots) {
    const bash = await lookUp(win32.join(root, 'bin', 'bash.exe'));
    if (bash) return bash;
  }
  return undefined;
}

/** How to start the file at an absolute path; undefined when its interpreter is not installed. */
export async function windowsLaunch(
  path: string,
  args: string[],
  env: Env,
  lookUp: Lookup,
): Promise<Launch | undefined> {
  const through = (file: string | undefined, ...flags: string[]) =>
    file ? { file, args: [...flags, path, ...args] } : undefined;
  switch (win32.extname(path).toLowerCase()) {
    case '.js':
    case '.mjs':
    case '.cjs':
      return through(await lookUp('node'));
    case '.ps1':
      return through(
        (await lookUp('pwsh')) ?? (await lookUp('powershell')),
        '-NoProfile',
        '-NonInteractive',
        '-ExecutionPolicy',
        'Bypass',
        '-File',
      );
    case '.sh':
      return through(await gitBash(env, lookUp));
    case '.cmd':
    case '.bat': {
      const line = [escapeForCmd(path), ...args.map(batchArgument)].join(' ');
      return {
        file: variable(env, 'COMSPEC') ?? systemProgram('cmd.exe', env),
        args: ['/d', '/s', '/c', `"${line}"`],
        verbatim: true,
      };
    }
    default:
      return { file: path, args };
  }
}

function systemProgram(name: string, env: Env): string {
  return win32.join(variable(env, 'SYSTEMROOT') ?? 'C:\\Windows', 'System32', name);
}

/** Windows has no process groups to signal, so the whole tree is ended at once. */
export function windowsTreeKill(pid: number, env: Env): Launch {
  return { file: systemProgram('taskkill.exe', env), args: ['/pid', String(pid), '/t', '/f'] };
}
