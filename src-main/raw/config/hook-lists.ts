import { isDeepStrictEqual } from 'node:util';
import type { App } from '#main/platform/app/app.ts';
import { Installed } from '../installed/installed.ts';
import type { AgentView, ConfigView, ListEdit } from '#shared/config.ts';
import { AppError } from '#shared/errors.ts';
import type { Finding } from '#shared/hooks/findings.ts';
import { ID_FORMS, parseRef } from '#shared/raw/ids.ts';
import { removeValue, setStringList } from '#shared/json-text/edit.ts';
import { formatPath, isObject, valueAt } from '#shared/json.ts';
import { listWords, quote } from '#shared/text.ts';
import { isEditable } from './agent-hooks.ts';
import { hooksPath } from './agent.ts';
import type { ConfigDocument } from './document.ts';
import { withConfig } from './edit.ts';
import { requireAgent, viewConfig } from './view.ts';

/** The config's text with one agent's list replaced and every other byte as it was. */
export function withHookList(
  { path, text, value }: Pick<ConfigDocument, 'path' | 'text' | 'value'>,
  agent: string,
  hooks: string[],
): string {
  const at = hooksPath(value, agent);
  const holder = valueAt(value, ...at.slice(0, -1));
  if (!isEditable(valueAt(value, ...at)) || (holder !== undefined && !isObject(holder))) {
    throw new AppError(
      'config_invalid',
      `In ${path}, ${formatPath(at)} is not of the form { "use": ["local/NAME"] }, so it was left alone. Correct it by hand.`,
    );
  }
  return setStringList(text, [...at, 'use'], hooks);
}

/** Faults that the list already had may stay, so that it can be repaired one step at a time. */
function refuseNewFaults(hooks: string[], previous: string[]): void {
  const count = (list: string[], id: string) => list.filter((other) => other === id).length;
  for (const id of hooks) {
    if (!parseRef(id) && !previous.includes(id))
      throw new AppError('hook_id_invalid', `${quote(id)} is not a hook ID. Write ${ID_FORMS}.`);
    if (count(hooks, id) > Math.max(1, count(previous, id)))
      throw new AppError('hook_repeated', `${id} is named more than once.`);
  }
}

function overrideWarning({ name, bound }: AgentView): Finding[] {
  if (!bound || bound.overridden) return [];
  const message = `${name} now has a list of its own, so updates of ${bound.from} will no longer change its hooks.`;
  return [{ severity: 'warning', code: 'list_overridden', agent: name, message }];
}

/**
 * Changes an agent's list as it is found under Raw's lock. `override` gives a bound agent a list of
 * its own even if that equals the inherited one.
 */
export function editHookList(
  app: App,
  agentName: string,
  change: (agent: AgentView, config: ConfigView) => string[] | Promise<string[]>,
  { override = false } = {},
): Promise<ListEdit> {
  const { workspace } = app;
  return withConfig(workspace, async (document, save) => {
    const config = await viewConfig(document, new Installed(workspace), app.env);
    const agent = requireAgent(config, agentName);
    const unloaded = config.findings.find(
      (finding) => finding.agent === agentName && finding.code === 'bound_agent',
    );
    // An override written now would silently drop the hooks that the package gives.
    if (unloaded && !agent.bound?.overridden) throw new AppError('bound_agent', unloaded.message);
    const previous = agent.hooks;
    const hooks = await change(agent, config);
    refuseNewFaults(hooks, previous);
    const text = withHookList(document, agentName, hooks);
    const stopsInheriting = override && agent.bound?.overridden === false;
    if (isDeepStrictEqual(hooks, previous) && !stopsInheriting)
      return { hooks, previous, revision: document.revision, warnings: [] };
    const revision = await save(text);
    app.emit('workspace.changed', null);
    return { hooks, previous, revision, warnings: overrideWarning(agent) };
  });
}

export function insertHook(hooks: string[], id: string, at?: number): string[] {
  if (at === undefined) return hooks.includes(id) ? hooks : [...hooks, id];
  const others = hooks.filter((other) => other !== id);
  if (at < 1 || at > others.length + 1) {
    throw new AppError(
      'bad_position',
      `There is no position ${at}. Choose from 1 to ${others.length + 1}.`,
    );
  }
  return others.toSpliced(at - 1, 0, id);
}

export function reorderHooks({ name, hooks: current }: AgentView, wanted: string[]): string[] {
  if (isDeepStrictEqual(wanted.toSorted(), current.toSorted())) return wanted;
  const missing = current.filter((id) => !wanted.includes(id));
  const extra = wanted.filter((id) => !current.includes(id));
  const problems = [
    missing.length ? ` Missing: ${listWords(missing)}.` : '',
    extra.length ? ` Not attached: ${listWords(extra)}.` : '',
  ];
  throw new AppError(
    'order_mismatch',
    `Name each of ${name}'s hooks exactly once.${problems.join('')}`,
  );
}

export function replaceHooks(
  { name, hooks: theirs }: AgentView,
  ours: string[],
  expected: string[],
): string[] {
  if (isDeepStrictEqual(theirs, expected)) return ours;
  throw new AppError(
    'conflict',
    `Another program changed ${name}'s hooks, so your change was not saved.`,
    { theirs, ours },
  );
}

/** Drops a bound agent's override. Given `expected`, a list that has changed since is a conflict. */
export function inheritHooks(app: App, agentName: string, expected?: string[]): Promise<ListEdit> {
  const { workspace } = app;
  return withConfig(workspace, async (document, save) => {
    const agent = requireAgent(
      await viewConfig(document, new Installed(workspace), app.env),
      agentName,
    );
    const { bound, hooks: previous } = agent;
    if (!bound)
      throw new AppError(
        'not_bound',
        `${agentName} does not come from a package, so it has no list to inherit.`,
      );
    if (expected)
      replaceHooks({ ...agent, hooks: [...new Set(previous)] }, bound.inheritedHooks, expected);
    const edit = {
      hooks: bound.inheritedHooks,
      previous,
      revision: document.revision,
      warnings: [],
    };
    if (!bound.overridden) return edit;
    const overrides = ['agents', agentName, 'overrides'];
    const holdsOnlyHooks = Object.keys(valueAt(document.value, ...overrides) ?? {}).length === 1;
    const revision = await save(
      removeValue(document.text, holdsOnlyHooks ? overrides : [...overrides, 'hooks']),
    );
    app.emit('workspace.changed', null);
    return { ...edit, revision };
  });
}
