import { Checker } from '#main/checks/checker.ts';
import { standingOf } from '#main/checks/standing.ts';
import { readPaused } from '#main/raw/config/paused.ts';
import { gainedFindings, saveRules, tryRules } from '#main/authoring/agent-rules.ts';
import { saveList } from '#main/authoring/save-list.ts';
import { announcing } from '#main/workspace/changes.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'agents'> = {
  'agents.standings': async (_input, { app }) => {
    const checker = await Checker.open(app);
    const standings = [];
    for (const agent of checker.library.config.agents)
      standings.push(await standingOf(checker, agent));
    return standings;
  },
  'agents.paused': (_input, { app }) => readPaused(app, app.workspace.configPath),
  'agents.save': announcing((input, { app }) => saveList(app, input)),
  'agents.checkRules': async (input, { app }) =>
    gainedFindings(input.agent, await tryRules(app, input)),
  'agents.saveRules': announcing((input, { app }) => saveRules(app, input)),
};
