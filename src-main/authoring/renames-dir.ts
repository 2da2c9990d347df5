import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';

/** Holds a note of each rename that is under way, or that was cut short. */
export const renamesDir = (app: App) => join(app.stateDir, 'renames');
