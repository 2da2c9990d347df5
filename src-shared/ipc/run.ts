import Type from 'typebox';
import { HOOK_EVENTS } from '../raw/events.ts';
import type { Preview, Simulation, Trace } from '../hooks/trace.ts';
import { DraftFiles } from './hooks.ts';
import { AnyObject, closed, request, Text } from './request.ts';

/** What to run: an agent's chain (the default agent's, if nothing is named) or one hook. */
export const Target = closed({
  agent: Type.Optional(Text),
  /** With `agent`: a proposed list to use in place of the saved one. */
  hooks: Type.Optional(Type.Array(Text)),
  hook: Type.Optional(Text),
  /** Unsaved files, by hook ID. */
  drafts: Type.Optional(Type.Record(Type.String(), DraftFiles)),
});

/** One event. Whatever is left out gets a sample value. */
export const EventSpec = closed({
  event: Type.Enum(HOOK_EVENTS),
  tool: Type.Optional(Text),
  arguments: Type.Optional(AnyObject),
  input: Type.Optional(Type.String()),
  /** Any fields of the payload; the three above take precedence. */
  request: Type.Optional(AnyObject),
});

/** The hooks' working folder. Without it they get a scratch folder, removed afterwards. */
const cwd = Type.Optional(Text);

export const runRequests = {
  'run.preview': request({ target: Target, spec: EventSpec, cwd }).returns<Preview>(),
  /** Cancelling the call is Raw's interrupt: it still answers with the trace. */
  'run.fire': request({ target: Target, spec: EventSpec, cwd }).returns<Trace>(),
  /** `script` is the JSON text of a conversation; `name` is what errors call it. */
  'run.simulate': request({
    target: Target,
    script: Type.String(),
    name: Type.Optional(Text),
    cwd,
  }).returns<Simulation>(),
};
