import type { ParameterExpansionPart, SyntaxNode, Word, WordPart } from 'unbash';
import { UNKNOWN, UNKNOWN_LIST } from '../actions.ts';
import { bounded, type Scope } from '../scope.ts';

/** Separates the words that one expansion gives. A command line cannot hold it. */
export const WORD_BREAK = '\0';
const MAX_BRACE_WORDS = 256;

export type Visit = (node: SyntaxNode, scope: Scope) => string;

/** Folders are kept in their short form, so that a space in the home's name splits no word. */
function presetVariable(name: string, { cwd, reading }: Scope): string | undefined {
  if (name === 'HOME') return '~';
  if (name === 'PWD') return cwd;
  if (name === 'XDG_CONFIG_HOME') return '~/.config';
  if (name === 'XDG_DATA_HOME') return '~/.local/share';
  if (name === 'SHELL' || name === 'BASH') return 'bash';
  if (name === 'IFS') return ' ';
  return ['TMPDIR', 'TEMP', 'TMP'].includes(name) ? reading.folders.temp : undefined;
}

function variable(name: string, scope: Scope): string | undefined {
  if (name === '@' || name === '*') return scope.positional.slice(1).join(WORD_BREAK);
  if (/^\d+$/.test(name)) return scope.positional[Number(name)];
  return scope.variables.get(name) ?? presetVariable(name, scope);
}

/** The first comma-separated group with no group inside it. */
const BRACE_LIST = /\{([^{}]*,[^{}]*)\}/;

function braceWords(text: string): string[] {
  // A range names many files, as a glob does.
  let words = [text.replace(/\{[^{},]+\.\.[^{},]+\}/g, '*').replace(/['"\\]/g, '')];
  while (words.length <= MAX_BRACE_WORDS && words.some((word) => BRACE_LIST.test(word))) {
    words = words.flatMap((word) => {
      const choices = BRACE_LIST.exec(word)?.[1]?.split(',');
      return choices?.map((choice) => word.replace(BRACE_LIST, () => choice)) ?? word;
    });
  }
  return words.length > MAX_BRACE_WORDS ? [UNKNOWN_LIST] : words;
}

/** Expands words as bash would, with a marker for all that cannot be known. */
export class Words {
  constructor(
    private readonly scope: Scope,
    private readonly visit: Visit,
  ) {}

  /** The arguments that a word becomes. */
  split(word: Word): string[] {
    if (!word.parts) return [word.value];
    let variants = [''];
    for (const part of word.parts) {
      const endings = this.#unquoted(part);
      const tooMany = variants.length * endings.length > MAX_BRACE_WORDS;
      const kept = tooMany ? [UNKNOWN_LIST] : endings;
      variants = variants.flatMap((start) => kept.map((ending) => bounded(start + ending)));
    }
    const fields = variants.flatMap((variant) => variant.split(WORD_BREAK)).filter(Boolean);
    const isEmptyString = fields.length === 0 && /^(''|"")$/.test(word.text);
    return isEmptyString ? [''] : fields;
  }

  /** A word that is not split, as in an assignment or a here-document. */
  text(word: Pick<Word, 'parts' | 'value'>): string {
    return word.parts ? this.#join(word.parts).replaceAll(WORD_BREAK, ' ') : word.value;
  }

  #join(parts: readonly WordPart[]): string {
    return bounded(parts.map((part) => this.#value(part)).join(''));
  }

  #unquoted(part: WordPart): string[] {
    switch (part.type) {
      case 'BraceExpansion':
        return braceWords(part.parts ? this.#join(part.parts) : part.text);
      case 'Glob':
        return [part.kind === 'bracket' ? '?' : part.value];
      case 'SimpleExpansion':
      case 'ParameterExpansion':
        return [this.#value(part).replace(/\s+/g, WORD_BREAK)];
      case 'CommandExpansion': {
        const output = this.#value(part);
        return [output === UNKNOWN ? UNKNOWN_LIST : output.replace(/\s+/g, WORD_BREAK)];
      }
      default:
        return [this.#value(part)];
    }
  }

  #value(part: WordPart): string {
    switch (part.type) {
      case 'Literal':
      case 'Glob':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return part.value;
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.#join(part.parts);
      case 'BraceExpansion':
        return part.parts ? this.#join(part.parts) : part.text;
      case 'ExtendedGlob':
        return '*';
      case 'SimpleExpansion':
        return variable(part.text.slice(1), this.scope) ?? UNKNOWN;
      case 'ParameterExpansion':
        return this.#parameter(part);
      case 'CommandExpansion':
        return this.#output(part.script).trimEnd();
      case 'ProcessSubstitution': {
        const { files } = this.scope.reading;
        const text = this.#output(part.script);
        const path = `/dev/fd/${63 + files.size}`;
        files.set(path, text);
        return path;
      }
      case 'ArithmeticExpansion':
        this.visit(part, this.scope);
        return UNKNOWN;
    }
  }

  #parameter(part: ParameterExpansionPart): string {
    const { parameter, prefix, operation, index } = part;
    const value = prefix ? undefined : variable(parameter, this.scope);
    if (operation?.type === 'Default') {
      const fallback = this.text(operation.operand);
      if (operation.operator.endsWith('?')) return value ?? UNKNOWN;
      return operation.operator.endsWith('+') ? fallback : (value ?? fallback);
    }
    this.visit(part, this.scope);
    if (operation || value === undefined) return UNKNOWN;
    if (!index || index.value === '@' || index.value === '*') return value;
    return value.split(WORD_BREAK)[Number(index.value)] ?? UNKNOWN;
  }

  #output(script: SyntaxNode | undefined): string {
    if (!script) return UNKNOWN;
    return this.scope.inSubshell((child) => child.nested(() => this.visit(script, child)));
  }
}
