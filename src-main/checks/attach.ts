import type { App } from '#main/platform/app/app.ts';
import { editHookList, insertHook } from '#main/raw/config/hook-lists.ts';
import { requireAgent } from '#main/raw/config/view.ts';
import { Library } from '#main/raw/library.ts';
import type { ListEdit } from '#shared/config.ts';
import { AppError } from '#shared/errors.ts';
import type { Input } from '#shared/ipc/table.ts';
import { Checker } from './checker.ts';

/** Attaches a hook unless it would stop the agent from starting. Nothing runs. */
export async function attachHook(
  app: App,
  { agent: name, id, at, force }: Input<'config.attach'>,
): Promise<ListEdit> {
  const checker = await Checker.open(app);
  const agent = requireAgent(checker.library.config, name);
  const findings = await checker.findings(id, [agent]);
  const fatal = findings.find(({ stopsAgent }) => stopsAgent);
  if (fatal && !force) {
    const message = `${id} was not attached, since ${name} could not start with it. ${fatal.message} ${fatal.fix ?? ''}`;
    throw new AppError(fatal.code, message.trim(), { findings });
  }
  const edit = await editHookList(app, name, ({ hooks }) => insertHook(hooks, id, at));
  const ofAgent = checker
    .agentFindings(agent, edit.hooks)
    .filter(({ code }) => code !== 'config_structure');
  return { ...edit, warnings: [...findings, ...ofAgent, ...edit.warnings] };
}

/** Detaching what is already gone succeeds, but a name that means nothing here is probably a slip. */
export function detachHook(
  app: App,
  { agent: name, id }: Input<'config.detach'>,
): Promise<ListEdit> {
  return editHookList(app, name, async ({ hooks }) => {
    if (hooks.includes(id)) return hooks.filter((other) => other !== id);
    const library = await Library.open(app);
    await library.locate(id);
    const alias = library.aliasesOf(id).find((other) => hooks.includes(other));
    if (alias)
      throw new AppError(
        'not_attached',
        `${name} lists that hook as ${alias}. Detach it by that ID.`,
      );
    return hooks;
  });
}
