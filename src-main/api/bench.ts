import { typedPath } from '#main/platform/app/locations.ts';
import { fireTrial, previewTrial } from '#main/proof/cases/trial.ts';
import { readLimited } from '#main/platform/files/revision.ts';
import { AppError } from '#shared/errors.ts';
import { parseStrictObject } from '#shared/json-text/document.ts';
import type { Handlers } from './handlers.ts';

const MAX_SCRIPT_BYTES = 4 * 1024 * 1024;

export const handlers: Handlers<'bench'> = {
  'bench.preview': (input, { app }) => previewTrial(app, input),

  'bench.fire': (input, { app, signal }) => fireTrial(app, input, signal),

  async 'bench.script'({ path }, { app }) {
    const file = path ? typedPath(path, app.env) : app.resource('examples', 'conversation.json');
    const bytes = await readLimited(file, MAX_SCRIPT_BYTES);
    const { text, value } = parseStrictObject(bytes, file, 'script_invalid');
    // Other JSON, such as a config with its keys, must not reach the window this way.
    if (Array.isArray(value.steps)) return text;
    throw new AppError(
      'script_invalid',
      `${file} is not a conversation script: it has no "steps".`,
    );
  },
};
