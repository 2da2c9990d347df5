import { DOWNLOADED, UNKNOWN } from '../actions.ts';
import { bounded, type Scope } from '../scope.ts';
import { readCode } from './one-liners.ts';

const CLOSERS: Record<string, string> = { '(': ')', '{': '}' };
const BLANK = /(?:[ \t,]|`\r?\n|<#[^]*?#>|#.*)*/y;
const SEPARATOR = /&&|\|\||[;\r\n|&]/y;
const REDIRECTION = /[\d*]?>>?(&\d)?/y;
const LITERAL_STRING = /@'\r?\n([^]*?)\n'@|'((?:''|[^'])*)'?/y;
const VARIABLE = /\$(?:\{([^}]*)\}|((?:\w+:)?\w+))/y;
const ASSIGNMENT = /\$((?:\w+:)?\w+)\s*=(?!=)|foreach\s*\(\s*\$(\w+)\s+in\b/iy;
const BARE_TEXT = /[^\s;|&,(){}'"`$>]+/y;

function presetVariable(name: string, scope: Scope): string | undefined {
  if (/^(home|env:home|env:userprofile)$/.test(name)) return '~';
  if (/^env:(temp|tmp|tmpdir)$/.test(name)) return scope.reading.folders.temp;
  if (name === 'env:xdg_config_home') return '~/.config';
  if (name === '_' || name === 'psitem') return scope.input || UNKNOWN;
  if (name === 'true' || name === 'false' || name === 'null') return `$${name}`;
  return name === 'pwd' ? scope.cwd : undefined;
}

/** Reads as much of PowerShell as commands need: pipelines, strings, variables, groups and blocks. */
class PowerShellReader {
  #at = 0;

  constructor(
    private readonly text: string,
    private readonly scope: Scope,
  ) {}

  /** Reads statements up to the closing bracket, or the end. */
  statements(closer?: string): string {
    const outputs: string[] = [];
    while (this.#at < this.text.length) {
      outputs.push(this.#statement());
      const next = this.text.charAt(this.#at);
      if (this.#take(SEPARATOR)) continue;
      this.#at++;
      if (next === closer) break;
    }
    return bounded(outputs.filter(Boolean).join('\n'));
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  #statement(): string {
    const { scope } = this;
    this.#take(BLANK);
    const assignment = this.#take(ASSIGNMENT);
    const outerInput = scope.input;
    let output = this.#command();
    while (this.#take(/\|(?!\|)\s*/y)) {
      scope.input = output;
      output = this.#command();
    }
    scope.input = outerInput;
    const name = assignment?.[1] ?? assignment?.[2];
    if (name === undefined) return output;
    scope.variables.set(name.toLowerCase(), output);
    return '';
  }

  #command(): string {
    const { scope } = this;
    scope.reading.countStep();
    this.#take(BLANK);
    const isCalled = this.#take(/&(?!&)\s*|\.\s+/y) !== null;
    // Without `&`, a statement that starts with a value only gives that value.
    const isValue = !isCalled && /^['"$(@[{]/.test(this.text.charAt(this.#at));
    const words: string[] = [];
    const targets: string[] = [];
    this.#take(BLANK);
    while (/[^;|&)}\r\n]/.test(this.text.charAt(this.#at))) {
      const redirection = this.#take(REDIRECTION);
      this.#take(BLANK);
      if (!redirection) words.push(this.#word());
      else if (!redirection[1]) targets.push(this.#word());
      this.#take(BLANK);
    }
    const files = targets.filter((target) => target !== '$null');
    scope.touch('write', files);
    return isValue || words.length === 0 ? words.join('\n') : scope.start(words, scope.input);
  }

  #word(): string {
    const start = this.#at;
    let word = '';
    do {
      word = bounded(word + this.#piece());
    } while (/[^\s;|&,)}>]/.test(this.text.charAt(this.#at)) && !this.#opensGroupAfter(word));
    const source = this.text.slice(start, this.#at);
    if (/\.DownloadString\(/i.test(source)) return DOWNLOADED;
    if (/^\[[\w.]+\]::/.test(source)) readCode(source, 'dotnet', this.scope);
    return word;
  }

  /** `iex(…)` is a command and its argument, where `$a.Get(…)` is one value. */
  #opensGroupAfter(word: string): boolean {
    return this.text.charAt(this.#at) in CLOSERS && /^[\w%-]{1,40}$/.test(word);
  }

  #piece(): string {
    const literal = this.#take(LITERAL_STRING);
    if (literal) return literal[1] ?? literal[2]?.replaceAll("''", "'") ?? '';
    if (this.#take(/@"\r?\n/y)) return this.#expandingString(/\r?\n"@/y);
    if (this.#take(/"/y)) return this.#expandingString(/"(?!")/y);
    const group = this.#take(/@?[({]/y)?.[0];
    if (group) return this.#group(group.slice(-1));
    return this.#expansion() ?? this.#take(BARE_TEXT)?.[0] ?? this.#take(/[^]/y)?.[0] ?? '';
  }

  #group(opener: string): string {
    const output = this.scope.nested(() => this.statements(CLOSERS[opener]));
    this.#take(/\.(Content|FullName|Path|Name)\b/iy);
    // A block has been read where it stands, so it is no argument as well.
    return opener === '{' ? '' : output;
  }

  #expansion(): string | undefined {
    if (this.#take(/\$\(/y)) return this.#group('(');
    const escaped = this.#take(/`([^])/y)?.[1];
    if (escaped !== undefined) return escaped === '\n' ? '' : escaped;
    const found = this.#take(VARIABLE);
    if (!found) return undefined;
    this.#take(/\.(Content|FullName|Path|Name)\b/iy);
    const name = (found[1] ?? found[2] ?? '').toLowerCase();
    return this.scope.variables.get(name) ?? presetVariable(name, this.scope) ?? UNKNOWN;
  }

  #expandingString(end: RegExp): string {
    let text = '';
    while (this.#at < this.text.length && !this.#take(end)) {
      const piece = this.#expansion() ?? this.#take(/[^"`$\r\n]+|""|[^]/y)?.[0] ?? '';
      text = bounded(text + (piece === '""' ? '"' : piece));
    }
    return text;
  }
}

export function readPowerShell(text: string, scope: Scope): string {
  const outer = scope.command;
  scope.command = undefined;
  const output = new PowerShellReader(text, scope).statements();
  scope.command = outer;
  return output;
}
