import { SvelteMap } from 'svelte/reactivity';
import { call, on } from '#renderer/api/client.ts';
import { links, router, workspace } from '#renderer/state/index.ts';
import { dismissToast, toast, toastError } from '#renderer/ui/index.ts';
import { activeIds, sameIds, withPaused, type Entry } from '#shared/agents/entries.ts';
import type { AgentView } from '#shared/config.ts';
import { AppError } from '#shared/errors.ts';

export interface ListState {
  entries: Entry[];
  /** The list is a bound agent's inherited one, with no override in the config. */
  inherits: boolean;
  /** Only pausing has made it an override, so resuming ends that. */
  wasInherited?: boolean;
}

interface ListToSave extends ListState {
  /** Saves it even if it adds a hook that would stop the agent. */
  force?: boolean;
}

interface Change {
  /** What was done, as in "Moved agent/guard to position 1". */
  label: string;
  before: ListState;
  after: ListToSave;
}

interface History {
  done: Change[];
  undone: Change[];
}

const NO_HISTORY: History = { done: [], undone: [] };
const TOAST = 'agent-list';

function overrideNote(before: ListState, after: ListState): string | undefined {
  if (!before.inherits || after.inherits) return undefined;
  return after.wasInherited
    ? 'Package updates will not change this list until you resume it.'
    : 'This agent now has its own list. Package updates will no longer change it.';
}

/** Every agent's list, with edits shown at once, saved in order, and undone per agent. */
class Lists {
  /** Edits not saved because another program changed the list, kept until the user chooses. */
  readonly conflicts = new SvelteMap<string, ListToSave>();
  readonly #unsaved = new SvelteMap<string, ListState>();
  readonly #histories = new SvelteMap<string, History>();
  #saving = Promise.resolve();

  constructor() {
    on('workspace.opened', () => {
      for (const map of [this.conflicts, this.#unsaved, this.#histories]) map.clear();
      dismissToast(TOAST);
    });
  }

  of(agent: AgentView): ListState {
    const remembered = workspace.paused.value?.find((list) => list.agent === agent.name);
    const isAsRemembered = sameIds(activeIds(remembered?.entries ?? []), agent.hooks);
    return (
      this.#unsaved.get(agent.name) ?? {
        entries: withPaused(agent.hooks, remembered?.entries),
        inherits: agent.bound?.overridden === false,
        wasInherited: isAsRemembered && remembered?.wasInherited,
      }
    );
  }

  /** The list as Raw reads it: without paused hooks, and with a repeated one each time. */
  hooksOf(agent: AgentView): string[] {
    const unsaved = this.#unsaved.get(agent.name);
    return unsaved ? activeIds(unsaved.entries) : agent.hooks;
  }

  history(name: string): History {
    return this.#histories.get(name) ?? NO_HISTORY;
  }

  /** `before` is the list that the user was looking at when they began. */
  change(agent: AgentView, label: string, after: ListToSave, before = this.of(agent)): void {
    const change = { label, before, after };
    const { name } = agent;
    this.conflicts.delete(name);
    this.#save(
      name,
      before,
      after,
      { done: [...this.history(name).done, change], undone: [] },
      () =>
        toast(label, {
          key: TOAST,
          detail: overrideNote(before, after),
          action: { label: 'Undo', run: () => this.undo(name) },
        }),
    );
  }

  undo(name: string): void {
    const { done, undone } = this.history(name);
    const change = done.at(-1);
    if (!change) return;
    const history = { done: done.slice(0, -1), undone: [...undone, change] };
    const action = { label: 'Redo', run: () => this.redo(name) };
    // An undo is never refused for the faults of a hook that it brings back.
    this.#save(name, change.after, { ...change.before, force: true }, history, () =>
      toast('Undone', { key: TOAST, detail: change.label, action }),
    );
  }

  redo(name: string): void {
    const { done, undone } = this.history(name);
    const change = undone.at(-1);
    if (!change) return;
    const history = { done: [...done, change], undone: undone.slice(0, -1) };
    const action = { label: 'Undo', run: () => this.undo(name) };
    this.#save(name, change.before, change.after, history, () =>
      toast('Redone', { key: TOAST, detail: change.label, action }),
    );
  }

  /** The toast is for an Undo that was pressed away from the agent, where no banner shows. */
  #keepConflict(name: string, ours: ListToSave): void {
    this.conflicts.set(name, ours);
    toast(`The list of ${name} was not saved`, {
      key: TOAST,
      tone: 'warning',
      detail: 'It has changed in the file.',
      action: { label: 'Compare', run: () => router.go(links.agent(name)) },
    });
  }

  #save(
    name: string,
    from: ListState,
    to: ListToSave,
    history: History,
    onsaved: () => void,
  ): void {
    const configPath = workspace.config.value?.path ?? '';
    const earlier = this.history(name);
    // The Undo in the toast that is showing would undo the wrong change.
    dismissToast(TOAST);
    this.#unsaved.set(name, to);
    this.#histories.set(name, history);

    const save = async () => {
      // An edit that was made on top of a failed one has been dropped with it.
      if (!this.#unsaved.has(name)) return;
      try {
        await call('agents.save', {
          configPath,
          agent: name,
          ...to,
          expected: activeIds(from.entries),
        });
        if (this.#unsaved.get(name) === to) onsaved();
      } catch (error) {
        const isConflict = error instanceof AppError && error.code === 'conflict';
        if (isConflict) this.#keepConflict(name, this.#unsaved.get(name) ?? to);
        else toastError(error);
        this.#histories.set(name, isConflict ? NO_HISTORY : earlier);
        this.#unsaved.delete(name);
      }
    };
    this.#saving = this.#saving.then(save);
    void this.#saving.then(async () => {
      await Promise.all([workspace.config.refresh(), workspace.paused.refresh()]);
      if (this.#unsaved.get(name) === to) this.#unsaved.delete(name);
    });
  }
}

export const lists = new Lists();
