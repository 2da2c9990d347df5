import { withRunner } from '#main/run/runner.ts';
import { fire, previewEvent } from '#main/run/fire.ts';
import { Conversation } from '#main/run/simulate/conversation.ts';
import { parseScript } from '#main/run/simulate/script.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'run'> = {
  'run.preview': (input, { app }) => previewEvent(app, input),

  'run.fire': (input, { app, signal }) => fire(app, input, signal),

  'run.simulate': ({ target, script: text, name = 'The script', cwd }, { app, signal }) => {
    const script = parseScript(text, name);
    return withRunner(app, target, { cwd, record: true }, (runner) =>
      new Conversation(runner, signal).play(script),
    );
  },
};
