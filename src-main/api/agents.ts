import { readPaused } from '#main/raw/config/paused.ts';
import { saveList } from '#main/raw/config/save-list.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'agents'> = {
  'agents.paused': (_input, { app }) => readPaused(app, app.workspace.configPath),
  'agents.save': (input, { app }) => saveList(app, input),
};
