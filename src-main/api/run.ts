import { withAttachment } from '#main/dispatch/attachment.ts';
import { fire, previewEvent } from '#main/dispatch/fire.ts';
import { Conversation } from '#main/simulate/conversation.ts';
import { parseScript } from '#main/simulate/script.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'run'> = {
  'run.preview': (input, { app }) => previewEvent(app, input),

  'run.fire': (input, { app, signal }) => fire(app, input, signal),

  'run.simulate': ({ target, script: text, name = 'The script', cwd }, { app, signal }) => {
    const script = parseScript(text, name);
    return withAttachment(app, target, { cwd, record: true }, (attachment) =>
      new Conversation(attachment, signal).play(script),
    );
  },
};
