import { SvelteMap } from 'svelte/reactivity';
import { on } from '#renderer/api/client.ts';
import { dismissToast, toast } from '#renderer/ui/index.ts';

export const EDIT_TOAST = 'agent-list';

/** `dropped` is for an edit that was made on top of one that failed. */
export type SaveOutcome = 'saved' | 'conflict' | 'failed' | 'dropped';

/** Saves one direction of a change, and resolves to what came of it. */
type Save = (onsaved: () => void) => Promise<SaveOutcome>;

interface Change {
  /** What was done, as in "Moved agent/guard to position 1". */
  label: string;
  apply: Save;
  revert: Save;
}

interface History {
  done: Change[];
  undone: Change[];
}

const NO_HISTORY: History = { done: [], undone: [] };

/** Each agent's edits, of its hooks and its rules alike, for undo and redo. */
class EditHistory {
  readonly #histories = new SvelteMap<string, History>();

  constructor() {
    on('workspace.opened', () => {
      this.#histories.clear();
      dismissToast(EDIT_TOAST);
    });
  }

  of(name: string): History {
    return this.#histories.get(name) ?? NO_HISTORY;
  }

  make(name: string, change: Change, detail?: string): void {
    const history = { done: [...this.of(name).done, change], undone: [] };
    const action = { label: 'Undo', run: () => this.undo(name) };
    void this.#step(name, history, change.apply, change.label, { detail, action });
  }

  undo(name: string): void {
    const { done, undone } = this.of(name);
    const change = done.at(-1);
    if (!change) return;
    const history = { done: done.slice(0, -1), undone: [...undone, change] };
    const action = { label: 'Redo', run: () => this.redo(name) };
    void this.#step(name, history, change.revert, 'Undone', { detail: change.label, action });
  }

  redo(name: string): void {
    const { done, undone } = this.of(name);
    const change = undone.at(-1);
    if (!change) return;
    const history = { done: [...done, change], undone: undone.slice(0, -1) };
    const action = { label: 'Undo', run: () => this.undo(name) };
    void this.#step(name, history, change.apply, 'Redone', { detail: change.label, action });
  }

  async #step(
    name: string,
    history: History,
    save: Save,
    title: string,
    notice: Parameters<typeof toast>[1],
  ): Promise<void> {
    const earlier = this.of(name);
    // The Undo in the toast that is showing would undo the wrong change.
    dismissToast(EDIT_TOAST);
    this.#histories.set(name, history);
    const outcome = await save(() => toast(title, { key: EDIT_TOAST, ...notice }));
    if (outcome === 'conflict') this.#histories.set(name, NO_HISTORY);
    if (outcome === 'failed') this.#histories.set(name, earlier);
  }
}

export const editHistory = new EditHistory();
