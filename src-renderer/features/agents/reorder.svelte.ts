import { tick } from 'svelte';
import { announce } from '#renderer/ui/index.ts';
import { moved, type Entry } from '#shared/agents/entries.ts';
import type { AgentView } from '#shared/config.ts';
import { move } from './edits.ts';
import { lists, type ListState } from './lists.svelte.ts';

/** A row in the user's hand, by mouse or keyboard. Nothing is saved until it is dropped. */
export class Reorder {
  /** `before` is the list as it was picked up from, so an edit made meanwhile is a conflict. */
  held = $state.raw<{ id: string; before: ListState; rows: Entry[]; byKeyboard: boolean }>();

  constructor(private readonly agent: () => AgentView) {}

  get rows(): Entry[] {
    return this.held?.rows ?? lists.of(this.agent()).entries;
  }

  hold(id: string, rows: Entry[], byKeyboard = false): void {
    this.held = { id, rows, byKeyboard, before: this.held?.before ?? lists.of(this.agent()) };
  }

  drop(rows = this.rows): void {
    if (!this.held) return;
    const { id, before } = this.held;
    const to = rows.findIndex((row) => row.id === id);
    this.held = undefined;
    announce(`Dropped ${id} at position ${to + 1} of ${rows.length}.`);
    move(this.agent(), id, to, before);
  }

  cancel(): void {
    if (!this.held) return;
    const { id } = this.held;
    this.held = undefined;
    announce(`Cancelled. ${id} is back at ${this.#placeOf(id)}.`);
  }

  /** Space picks up and drops, the arrows move, Escape cancels. False for a key that it leaves alone. */
  press(event: KeyboardEvent, id: string): boolean {
    const at = this.rows.findIndex((row) => row.id === id);
    const places: Record<string, number> = {
      ArrowUp: at - 1,
      ArrowDown: at + 1,
      Home: 0,
      End: this.rows.length,
    };
    const to = places[event.key];
    const toggles = event.key === ' ' || event.key === 'Enter';
    if (!this.held) {
      if (to !== undefined && event.altKey) move(this.agent(), id, to);
      else if (toggles) this.#pickUp(id);
      else return false;
    } else if (to !== undefined) {
      this.hold(id, moved(this.rows, at, to), true);
      announce(`${id} is now at ${this.#placeOf(id)}.`);
    } else if (toggles) this.drop();
    else if (event.key === 'Escape') this.cancel();
    else return false;
    // Moving an element in the page takes the focus from it.
    const handle = event.target as HTMLElement;
    void tick().then(() => handle.focus());
    return true;
  }

  #pickUp(id: string): void {
    this.hold(id, this.rows, true);
    announce(
      `Picked up ${id}, at ${this.#placeOf(id)}. The arrow keys move it, Space drops it and Escape cancels.`,
    );
  }

  #placeOf(id: string): string {
    return `position ${this.rows.findIndex((row) => row.id === id) + 1} of ${this.rows.length}`;
  }
}
