import { StateEffect, StateField, type Range, type Text } from '@codemirror/state';
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view';
import type { CodeMark } from './types.ts';

/** A mark's words, under its line, where they can be read without hovering. */
class Note extends WidgetType {
  constructor(private readonly mark: CodeMark) {
    super();
  }

  /** A note that a new check repeats must stay, or a click under way on its button would be lost. */
  override eq({ mark }: Note): boolean {
    return JSON.stringify(mark) === JSON.stringify(this.mark);
  }

  override toDOM(): HTMLElement {
    const { severity, message, action } = this.mark;
    const note = document.createElement('div');
    // A block widget must have no margin of its own, or the editor mismeasures its lines.
    note.style.display = 'flow-root';
    const body = note.appendChild(document.createElement('div'));
    body.className = `cm-note cm-note-${severity}`;
    body.textContent = `${severity === 'error' ? 'Error' : 'Warning'}: ${message}`;
    if (action) {
      const button = body.appendChild(document.createElement('button'));
      Object.assign(button, { type: 'button', className: 'cm-button', textContent: action.label });
      button.addEventListener('click', () => action.run());
    }
    return note;
  }
}

function decorate(mark: CodeMark, doc: Text, lineBeingTyped?: number): Range<Decoration>[] {
  const line = doc.line(Math.min(Math.max(mark.line, 1), doc.lines));
  const from = line.from + (mark.column ? mark.column - 1 : line.text.search(/\S|$/));
  const note = Decoration.widget({ widget: new Note(mark), block: true, side: 1 }).range(line.to);
  const underline = Decoration.mark({ class: `cm-marked cm-marked-${mark.severity}` });
  const notes = line.number === lineBeingTyped ? [] : [note];
  return from < line.to ? [underline.range(from, line.to), ...notes] : notes;
}

interface Marks {
  list: CodeMark[];
  /** A half-typed line is wrong at most keystrokes, and a note would make the lines below it jump. */
  lineBeingTyped?: number;
}

export const setMarks = StateEffect.define<Marks>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(current, { effects, changes, newDoc }) {
    const next = effects.findLast((effect) => effect.is(setMarks));
    if (!next) return current.map(changes);
    const { list, lineBeingTyped } = next.value as Marks;
    const ranges = list.flatMap((mark) => decorate(mark, newDoc, lineBeingTyped));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
