import { readPaused } from '#main/agents/paused.ts';
import { saveList } from '#main/agents/save.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'agents'> = {
  'agents.paused': (_input, { app }) => readPaused(app, app.workspace.configPath),
  'agents.save': (input, { app }) => saveList(app, input),
};
