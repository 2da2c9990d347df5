import { router, workspace } from '#renderer/state/index.ts';
import { activeIds, moved, sameIds, withPaused, type Entry } from '#shared/agents/entries.ts';
import type { AgentView } from '#shared/config.ts';
import { isError } from '#shared/hooks/findings.ts';
import { checkOn } from './health.ts';
import { lists, type ListState } from './lists.svelte.ts';

/** With `force`, a list is saved even if it adds a hook that would stop the agent. An undo always is. */
export function saveList(
  agent: AgentView,
  label: string,
  after: ListState & { force?: boolean },
  before = lists.of(agent),
): void {
  const afterUndo = { ...before, force: true };
  lists.change(agent, label, after, afterUndo);
}

/** Moving or dropping a paused hook changes nothing in the config, so it starts no override. */
export function setEntries(
  agent: AgentView,
  label: string,
  entries: Entry[],
  { before = lists.of(agent), force = false } = {},
): void {
  const inherits = before.inherits && sameIds(activeIds(entries), activeIds(before.entries));
  saveList(agent, label, { entries, inherits, force }, before);
}

/** `to` counts from 0 and includes paused rows. */
export function move(agent: AgentView, id: string, to: number, before = lists.of(agent)): void {
  const from = before.entries.findIndex((entry) => entry.id === id);
  const entries = moved(before.entries, from, to);
  const at = entries.findIndex((entry) => entry.id === id);
  if (at === from) return;
  setEntries(agent, `Moved ${id} to position ${at + 1} of ${entries.length}`, entries, { before });
}

export function attach(
  agent: AgentView,
  id: string,
  place: 'first' | 'last',
  force: boolean,
): void {
  const others = lists.of(agent).entries.filter((entry) => entry.id !== id);
  const entries = others.toSpliced(place === 'first' ? 0 : others.length, 0, { id, paused: false });
  setEntries(agent, `Attached ${id} to ${agent.name}`, entries, { force });
}

export function detach(agent: AgentView, id: string): void {
  const entries = lists.of(agent).entries.filter((entry) => entry.id !== id);
  setEntries(agent, `Detached ${id}`, entries);
}

export function setPaused(agent: AgentView, id: string, paused: boolean, force = false): void {
  const entries = lists
    .of(agent)
    .entries.map((entry) => (entry.id === id ? { id, paused } : entry));
  setEntries(agent, `${paused ? 'Paused' : 'Resumed'} ${id}`, entries, { force });
}

/** The list on screen already has each hook once, so saving it removes the repeats. */
export function dropRepeats(agent: AgentView): void {
  setEntries(agent, 'Removed the repeated hooks', lists.of(agent).entries);
}

export function inherit(agent: AgentView): void {
  const entries = withPaused(agent.bound?.inheritedHooks ?? []);
  saveList(agent, `${agent.name} follows its package again`, { entries, inherits: true });
}

/** False, with nothing changed, if the hook would now stop the agent from starting. */
export async function resume(name: string, id: string): Promise<boolean> {
  const findings = await checkOn(name, [id]).catch(() => undefined);
  const agent = workspace.agent(name);
  if (!agent || !findings || findings.some(isError)) return false;
  setPaused(agent, id, false);
  return true;
}

export function select(agent: AgentView, hook: string): void {
  router.update('agents', { agent: agent.name, hook });
}
