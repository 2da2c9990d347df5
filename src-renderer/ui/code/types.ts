import type { StateEffect } from '@codemirror/state';
import type { ScriptAssistant } from '#shared/editor/completion/assistant.ts';

export type Language =
  'json' | 'javascript' | 'typescript' | 'python' | 'shell' | 'powershell' | 'text';

/** Something to show on a line. Lines and columns count from 1. */
export interface CodeMark {
  severity: 'error' | 'warning';
  message: string;
  line: number;
  column?: number;
  action?: { label: string; run(): void };
}

/** What gives completion and hover. */
export type Assistant = Pick<ScriptAssistant, 'complete' | 'explain'>;

/** Where an editor leaves its cursor, undo history and scroll position for the next one on its file. */
export interface EditorMemory {
  state?: unknown;
  scroll?: StateEffect<unknown>;
}

const BY_EXTENSION: [RegExp, Language][] = [
  [/\.jsonl?$/i, 'json'],
  [/\.[cm]?jsx?$/i, 'javascript'],
  [/\.[cm]?tsx?$/i, 'typescript'],
  [/\.py$/i, 'python'],
  [/\.(ba|z)?sh$/i, 'shell'],
  [/\.psm?1$/i, 'powershell'],
];

const BY_SHEBANG: [RegExp, Language][] = [
  [/^#!.*\bnode/, 'javascript'],
  [/^#!.*\bpython/, 'python'],
  [/^#!.*sh\b/, 'shell'],
];

export function languageOf(path: string, text = ''): Language {
  const known =
    BY_EXTENSION.find(([pattern]) => pattern.test(path)) ??
    BY_SHEBANG.find(([pattern]) => pattern.test(text));
  return known?.[1] ?? 'text';
}
