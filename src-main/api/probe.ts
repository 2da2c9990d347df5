import { readLastProbe } from '#main/proof/probe/last.ts';
import { planProbe, runProbe } from '#main/proof/probe/probe.ts';
import type { Handlers } from './handlers.ts';

export const handlers: Handlers<'probe'> = {
  'probe.plan': (scope, { app }) => planProbe(app, scope),
  'probe.run': (input, { app, ...job }) => runProbe(app, input, job),
  'probe.last': ({ agent }, { app }) => readLastProbe(app, agent),
};
