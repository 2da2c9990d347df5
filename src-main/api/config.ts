import { attachHook, detachHook } from '#main/checks/attach.ts';
import {
  editHookList,
  inheritHooks,
  reorderHooks,
  replaceHooks,
} from '#main/raw/config/hook-lists.ts';
import { Library } from '#main/raw/library.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'config'> = {
  'config.read': async (_, { app }) => (await Library.open(app)).config,
  'config.attach': (input, { app }) => attachHook(app, input),
  'config.detach': (input, { app }) => detachHook(app, input),
  'config.order': ({ agent, hooks }, { app }) =>
    editHookList(app, agent, (current) => reorderHooks(current, hooks)),
  'config.setHooks': ({ agent, hooks, expected }, { app }) =>
    editHookList(app, agent, (current) => replaceHooks(current, hooks, expected)),
  'config.inheritHooks': ({ agent }, { app }) => inheritHooks(app, agent),
};
