import { unifiedMergeView } from '@codemirror/merge';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { displayed } from '#shared/editor/line-endings.ts';
import { appearance } from './appearance.ts';

export { loadLanguage } from './appearance.ts';

export interface DiffOptions {
  label: string;
  before: string;
  after: string;
  language: Extension;
}

/** Lines are marked by sign as well as by colour. */
const signs = EditorView.theme({
  '.cm-line, .cm-deletedLine': { position: 'relative', paddingLeft: '20px' },
  '.cm-deletedChunk': { paddingLeft: '0' },
  '.cm-changedLine::before, .cm-deletedLine::before': { position: 'absolute', left: '6px' },
  '.cm-changedLine::before': { content: '"+"' },
  '.cm-deletedLine::before': { content: '"−"' },
});

export function showDiff(
  parent: HTMLElement,
  { label, before, after, language }: DiffOptions,
): EditorView {
  return new EditorView({
    parent,
    doc: displayed(after),
    extensions: [
      appearance(label),
      signs,
      language,
      lineNumbers(),
      EditorState.readOnly.of(true),
      unifiedMergeView({
        original: displayed(before),
        mergeControls: false,
        gutter: false,
        collapseUnchanged: { margin: 3, minSize: 4 },
      }),
    ],
  });
}
