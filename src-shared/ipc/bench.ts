import Type from 'typebox';
import type { SavedCase } from '../cases/case.ts';
import type { Preview, Trace } from '../hooks/trace.ts';
import { Case } from './case-file.ts';
import { request, Text } from './request.ts';
import { EventSpec, Target } from './run.ts';

/** As in a saved case, `{{cwd}}` and `{{home}}` in `spec` stand for those folders. */
const trial = { target: Target, spec: EventSpec, cwd: Type.Optional(Text) };

export const benchRequests = {
  'bench.preview': request(trial).returns<Preview>(),
  /** `run.fire` for a case's inputs. `pinned` is the case that expects this run again. */
  'bench.fire': request({ ...trial, files: Case.properties.files }).returns<{
    trace: Trace;
    pinned: SavedCase;
  }>(),
  /** The text of a conversation script; without a path, the example's. */
  'bench.script': request({ path: Type.Optional(Text) }).returns<string>(),
};
