import {
  MAX_ACTIONS,
  MAX_COMMAND_LENGTH,
  MAX_DEPTH,
  TooComplex,
  UNKNOWN,
  type Action,
  type Command,
  type FileAction,
  type Folders,
} from './actions.ts';
import { isWindowsPath, resolvePath, withSlashes } from './paths.ts';

export type Language = 'bash' | 'powershell';

/** Shells start programs and programs start shells, so each is handed the other. */
export interface Readers {
  bash(text: string, scope: Scope): string;
  powershell(text: string, scope: Scope): string;
  program(words: string[], input: string, scope: Scope): string;
}

/** What all the shells of one call share. */
export class Reading {
  readonly actions: Action[] = [];
  /** The text of downloaded files and of process substitutions, by path. */
  readonly files = new Map<string, string>();
  lastDownload?: Command;
  depth = 0;
  #steps = 0;

  constructor(
    readonly folders: Folders,
    readonly readers: Readers,
  ) {}

  /** Bounds the work on loops inside loops. */
  countStep(): void {
    this.#steps++;
    if (this.#steps > MAX_ACTIONS) throw new TooComplex(`it takes over ${MAX_ACTIONS} steps`);
  }
}

/** Refuses text that has grown past the limit, as by doubling a variable again and again. */
export function bounded(text: string): string {
  if (text.length <= MAX_COMMAND_LENGTH) return text;
  throw new TooComplex(`it is over ${MAX_COMMAND_LENGTH} characters long`);
}

/** The state of one shell while its text is read. Each method that starts something gives its output. */
export class Scope {
  language: Language = 'bash';
  /** What the shell's own stdin holds. */
  input = '';
  /** `$0`, `$1` and so on. */
  positional: string[] = [];
  variables = new Map<string, string>();
  functions = new Map<string, (caller: Scope) => string>();
  /** What happens when the shell ends. */
  readonly atExit: (() => void)[] = [];
  /** The program whose effects are being noted. */
  command?: Command;

  constructor(
    readonly reading: Reading,
    public cwd: string,
  ) {}

  /** Reads in a subshell, whose changes of folder and variables end with it. */
  inSubshell(read: (child: Scope) => string, folder?: string): string {
    const child = new Scope(this.reading, folder === undefined ? this.cwd : this.resolve(folder));
    child.language = this.language;
    child.input = this.input;
    child.positional = this.positional;
    child.variables = new Map(this.variables);
    child.functions = new Map(this.functions);
    child.command = this.command;
    const output = read(child);
    child.exit();
    return output;
  }

  exit(): void {
    while (this.atExit.length > 0) this.atExit.shift()?.();
  }

  nested(read: () => string): string {
    const { reading } = this;
    if (reading.depth >= MAX_DEPTH) throw new TooComplex(`it nests over ${MAX_DEPTH} deep`);
    reading.depth++;
    const output = read();
    reading.depth--;
    return bounded(output);
  }

  /** Reads text in this shell, as `eval` does. */
  evaluate(text: string): string {
    return this.nested(() => this.reading.readers[this.language](bounded(text), this));
  }

  startShell(language: Language, text: string, input = '', positional: string[] = []): string {
    return this.inSubshell((shell) => {
      shell.language = language;
      shell.input = input;
      shell.positional = positional;
      return shell.evaluate(text);
    });
  }

  start(words: string[], input = ''): string {
    const outer = this.command;
    const output = this.nested(() => this.reading.readers.program(words, input, this));
    this.command = outer;
    return output;
  }

  resolve(path: string): string {
    const { home, project } = this.reading.folders;
    const backslashes = this.language === 'powershell' || isWindowsPath(project);
    return resolvePath(backslashes ? withSlashes(path) : path, this.cwd, home);
  }

  add(action: Action): void {
    this.reading.countStep();
    this.reading.actions.push(action);
  }

  touch(kind: FileAction['kind'], paths: string[], traits: Partial<FileAction> = {}): void {
    const { recursive = false, guessed = false, byEditor = false } = traits;
    const { command } = this;
    for (const path of paths) {
      if (path === '' || path === '-') continue;
      this.add({ kind, path: this.resolve(path), recursive, guessed, byEditor, command });
    }
  }

  /** Notes the read, and gives what is known of the files' text. */
  read(paths: string[]): string {
    this.touch('read', paths);
    return paths.map((path) => this.reading.files.get(this.resolve(path)) ?? UNKNOWN).join('\n');
  }

  runDownload(): void {
    this.add({ kind: 'run-download', command: this.reading.lastDownload });
  }
}
