import { readPaused } from '#main/raw/config/paused.ts';
import { saveList } from '#main/authoring/save-list.ts';
import { announcing } from '#main/workspace/changes.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'agents'> = {
  'agents.paused': (_input, { app }) => readPaused(app, app.workspace.configPath),
  'agents.save': announcing((input, { app }) => saveList(app, input)),
};
