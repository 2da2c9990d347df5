import { attachHook, detachHook, editHookList } from '#main/authoring/agent-list.ts';
import { reorderHooks, replaceHooks } from '#main/raw/config/hook-lists.ts';
import { Library } from '#main/raw/library.ts';
import { announcing } from '#main/workspace/changes.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'config'> = {
  'config.read': async (_, { app }) => (await Library.open(app)).config,
  'config.attach': announcing((input, { app }) => attachHook(app, input)),
  'config.detach': announcing((input, { app }) => detachHook(app, input)),
  'config.order': announcing(({ agent, hooks }, { app }) =>
    editHookList(app, agent, (current) => reorderHooks(current, hooks)),
  ),
  'config.setHooks': announcing(({ agent, hooks, expected, ...options }, { app }) =>
    editHookList(app, agent, (current) => replaceHooks(current, hooks, expected), options),
  ),
};
