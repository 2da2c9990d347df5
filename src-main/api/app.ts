import { AppError } from '#shared/errors.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'app'> = {
  'app.pickPath': (options, { app }) => {
    if (!app.host.pickPath) throw new AppError('no_dialog', 'Type the path instead.');
    return app.host.pickPath(options);
  },
};
