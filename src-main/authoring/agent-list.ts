import { Checker } from '#main/checks/checker.ts';
import type { App } from '#main/platform/app/app.ts';
import { withConfig } from '#main/raw/config/edit.ts';
import {
  insertHook,
  refuseNewFaults,
  withHookList,
  withoutOverride,
} from '#main/raw/config/hook-lists.ts';
import { requireAgent } from '#main/raw/config/view.ts';
import { sameIds } from '#shared/agents/entries.ts';
import type { AgentView, ListEdit } from '#shared/config.ts';
import { AppError } from '#shared/errors.ts';
import type { Finding } from '#shared/hooks/findings.ts';
import type { Input } from '#shared/ipc/table.ts';

interface ListOptions {
  /** Adds hooks even if the agent could not start with them. */
  force?: boolean;
  /** Whether a bound agent is to follow its package. By default it stops once its list differs. */
  inherits?: boolean;
  /** The config that the edit is meant for, which must still be open. */
  configPath?: string;
}

function refuseClosed(app: App, configPath: string): void {
  if (configPath !== app.workspace.configPath)
    throw new AppError('config_closed', `${configPath} is no longer open, so it was not changed.`);
}

async function refuseFatal(checker: Checker, agent: AgentView, id: string): Promise<void> {
  const findings = await checker.findings(id, [agent]);
  const fatal = findings.find(({ stopsAgent }) => stopsAgent);
  if (!fatal) return;
  const message = `${id} was not attached, since ${agent.name} could not start with it. ${fatal.message} ${fatal.fix ?? ''}`;
  throw new AppError(fatal.code, message.trim(), { findings });
}

function overrideWarning({ name, bound }: AgentView): Finding[] {
  if (!bound || bound.overridden) return [];
  const message = `${name} now has a list of its own, so updates of ${bound.from} will no longer change its hooks.`;
  return [{ severity: 'warning', code: 'list_overridden', agent: name, message }];
}

/**
 * The one writer of an agent's list. Under Raw's lock on the config, it asks `change` for the new
 * list and checks the hooks that this adds. Hooks that were already listed are not checked.
 */
export async function editHookList(
  app: App,
  name: string,
  change: (agent: AgentView, checker: Checker) => string[] | Promise<string[]>,
  { force, inherits, configPath = app.workspace.configPath }: ListOptions = {},
): Promise<ListEdit> {
  refuseClosed(app, configPath);
  return withConfig(app.workspace, async (document, save) => {
    // Another config may have been opened during the wait for the lock.
    refuseClosed(app, configPath);
    const checker = await Checker.open(app);
    const { config } = checker.library;
    const agent = requireAgent(config, name);
    const { hooks: previous, bound } = agent;
    const unloaded = config.findings.find(
      (finding) => finding.agent === name && finding.code === 'bound_agent',
    );
    // An override written now would silently drop the hooks that the package gives.
    if (unloaded && !bound?.overridden && !inherits)
      throw new AppError('bound_agent', unloaded.message);

    const hooks = await change(agent, checker);
    const added = hooks.filter((id) => !previous.includes(id));
    if (!force) for (const id of added) await refuseFatal(checker, agent, id);
    refuseNewFaults(hooks, previous);

    const text = inherits ? withoutOverride(document, name) : withHookList(document, name, hooks);
    const switchesSource = bound !== undefined && inherits === bound.overridden;
    if (sameIds(hooks, previous) && !switchesSource) return { hooks, previous, warnings: [] };
    await save(text);
    return { hooks, previous, warnings: overrideWarning(agent) };
  });
}

export async function attachHook(
  app: App,
  { agent: name, id, at, force }: Input<'config.attach'>,
): Promise<ListEdit> {
  const findings: Finding[] = [];
  const insert = async (agent: AgentView, checker: Checker) => {
    // A repeated attach changes nothing, but scripts rely on it to fail as a first one would.
    const isRepeat = agent.hooks.includes(id) && at === undefined;
    if (isRepeat && !force) await refuseFatal(checker, agent, id);
    const hooks = insertHook(agent.hooks, id, at);
    findings.push(
      ...(await checker.findings(id, [agent])),
      ...checker.agentFindings(agent, hooks).filter(({ code }) => code !== 'config_structure'),
    );
    return hooks;
  };
  const edit = await editHookList(app, name, insert, { force });
  return { ...edit, warnings: [...findings, ...edit.warnings] };
}

/** Detaching a hook that is not listed succeeds, unless no hook has that ID. */
export function detachHook(app: App, { agent, id }: Input<'config.detach'>): Promise<ListEdit> {
  return editHookList(app, agent, async ({ hooks }, { library }) => {
    if (hooks.includes(id)) return hooks.filter((other) => other !== id);
    await library.locate(id);
    const alias = library.aliasesOf(id).find((other) => hooks.includes(other));
    if (!alias) return hooks;
    const message = `${agent} lists that hook as ${alias}. Detach it by that ID.`;
    throw new AppError('not_attached', message);
  });
}
