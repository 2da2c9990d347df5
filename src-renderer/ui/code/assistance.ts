import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { Prec, type Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, type Tooltip } from '@codemirror/view';
import type { Assistant } from './types.ts';

function paragraphs(texts: string[]): HTMLElement {
  const box = document.createElement('div');
  box.className = 'cm-explanation';
  for (const text of texts) box.appendChild(document.createElement('p')).textContent = text;
  return box;
}

function completions(assistant: Assistant, context: CompletionContext): CompletionResult | null {
  const found = assistant.complete(context.state.doc.toString(), context.pos, context.explicit);
  if (!found) return null;
  const options = found.options.map(({ label, detail, notes }, index) => ({
    label,
    detail,
    // The tables list the fields that matter most first.
    sortText: String(index).padStart(4, '0'),
    info: notes.length ? () => paragraphs(notes) : undefined,
  }));
  return { from: found.from, options, validFor: /^[\w/]+$/ };
}

function explanation(assistant: Assistant, view: EditorView, position: number): Tooltip | null {
  const found = assistant.explain(view.state.doc.toString(), position);
  if (!found) return null;
  const { from, to, label, detail, notes } = found;
  const dom = paragraphs(notes);
  const title = document.createElement('code');
  title.textContent = detail ? `${label}: ${detail}` : label;
  dom.prepend(title);
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

const theme = EditorView.theme({
  '.cm-tooltip': {
    border: 'none',
    borderRadius: 'var(--radius)',
    background: 'var(--surface-raised)',
    boxShadow: 'var(--shadow)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    minWidth: '200px',
    maxWidth: '320px',
    maxHeight: '228px',
    padding: '4px',
    fontFamily: 'var(--font-mono)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    display: 'flex',
    gap: '16px',
    justifyContent: 'space-between',
    padding: '0 8px',
    borderRadius: 'var(--radius-sm)',
    lineHeight: '22px',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--surface-selected)',
    color: 'var(--text)',
  },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: 600, textDecoration: 'none' },
  '.cm-completionDetail': {
    margin: 0,
    overflow: 'hidden',
    color: 'var(--text-muted)',
    fontStyle: 'normal',
    textOverflow: 'ellipsis',
  },
  '.cm-tooltip.cm-completionInfo': { margin: '0 4px', padding: 0 },
  '.cm-explanation': { maxWidth: '300px', padding: '6px 10px', fontFamily: 'var(--font-ui)' },
  '.cm-explanation > * + *': { marginTop: '2px' },
  '.cm-explanation p + p': { color: 'var(--text-muted)' },
});

/** Completion and hover. */
export function assistance(assistant: Assistant): Extension {
  return [
    autocompletion({ override: [(context) => completions(assistant, context)], icons: false }),
    Prec.high(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
    hoverTooltip((view, position) => explanation(assistant, view, position), {
      hideOnChange: true,
    }),
    Prec.high(theme),
  ];
}
