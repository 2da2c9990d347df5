import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from '@codemirror/view';
import {
  applyToStored,
  changeBetween,
  displayed,
  type TextChange,
} from '#shared/editor/line-endings.ts';
import { appearance, loadLanguage } from './appearance.ts';
import { marks, setMarks } from './marks.ts';
import type { CodeMark, Language } from './types.ts';

export interface EditorOptions {
  label: string;
  value: string;
  /** A small field in a form: no line numbers, and Tab moves on. */
  compact: boolean;
  onchange(value: string): void;
}

const fromOutside = Annotation.define<boolean>();
// The window's own shortcuts use Mod-Enter, to run.
const keys = [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap].filter(
  ({ key }) => key !== 'Mod-Enter',
);

/** CodeMirror over a text whose BOM and line endings it keeps. */
export class Editor {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  readonly #readOnly = new Compartment();
  #stored: string;

  constructor(
    parent: HTMLElement,
    private readonly options: EditorOptions,
  ) {
    const { label, value, compact } = options;
    this.#stored = value;
    this.#view = new EditorView({
      parent,
      doc: displayed(value),
      extensions: [
        appearance(label),
        compact ? [] : [lineNumbers(), highlightActiveLine(), keymap.of([indentWithTab])],
        [
          history(),
          bracketMatching(),
          closeBrackets(),
          indentOnInput(),
          highlightSelectionMatches(),
        ],
        indentUnit.of(/^(\t| {2,4})(?=[^\s*])/m.exec(value)?.[0] ?? '  '),
        keymap.of(keys),
        marks,
        this.#language.of([]),
        this.#readOnly.of([]),
        EditorView.updateListener.of((update) => this.#changed(update)),
      ],
    });
  }

  setValue(value: string): void {
    if (value === this.#stored) return;
    this.#stored = value;
    const changes = changeBetween(this.#view.state.doc.toString(), displayed(value));
    this.#view.dispatch({ changes, annotations: fromOutside.of(true) });
  }

  async setLanguage(language: Language): Promise<void> {
    const support = await loadLanguage(language);
    this.#view.dispatch({ effects: this.#language.reconfigure(support) });
  }

  setReadOnly(readOnly: boolean): void {
    this.#view.dispatch({ effects: this.#readOnly.reconfigure(EditorState.readOnly.of(readOnly)) });
  }

  setMarks(list: CodeMark[]): void {
    this.#view.dispatch({ effects: setMarks.of(list) });
  }

  reveal(line: number): void {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #changed({ docChanged, transactions, changes }: ViewUpdate): void {
    if (!docChanged || transactions.some((change) => change.annotation(fromOutside))) return;
    const edits: TextChange[] = [];
    changes.iterChanges((from, to, _start, _end, text) =>
      edits.push({ from, to, insert: text.toString() }),
    );
    this.#stored = applyToStored(this.#stored, edits);
    this.options.onchange(this.#stored);
  }
}
