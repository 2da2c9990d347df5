import { changeHook } from '#main/authoring/change.ts';
import { putAdapterInFront } from '#main/authoring/import/adapt.ts';
import { applyImport } from '#main/authoring/import/apply.ts';
import { planImport } from '#main/authoring/import/plan.ts';
import { findSources } from '#main/authoring/import/source.ts';
import { announcing } from '#main/workspace/changes.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'import'> = {
  'import.sources': (_, { app }) => findSources(app.env),
  'import.preview': async (input, { app }) => (await planImport(app, input)).report,
  'import.apply': announcing((input, { app }) => applyImport(app, input)),
  'import.adapt': announcing(({ id, from }, { app }) =>
    changeHook(app, id, 'Put the adapter in front', ({ folder }) =>
      putAdapterInFront(app, id, folder, from),
    ),
  ),
};
