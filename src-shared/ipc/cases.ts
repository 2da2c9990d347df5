import Type from 'typebox';
import type { Proposals, SavedCase, Subject, TestReport } from '../cases/case.ts';
import { Case } from './case-file.ts';
import { DraftFiles } from './hooks.ts';
import { closed, request, Text } from './request.ts';
import { Target } from './run.ts';

const subject = Type.Union([closed({ hook: Text }), closed({ agent: Text })]);
const NewCase = closed({ ...Case.properties, name: Type.Optional(Text) });

export const casesRequests = {
  'cases.list': request({ subject }).returns<{ path: string; cases: SavedCase[] }>(),
  /** Saves cases with secrets masked and with `cwd` and the home folder as placeholders. */
  'cases.add': request({ subject, cases: Type.Array(NewCase), cwd: Type.Optional(Text) }).returns<{
    cases: SavedCase[];
    /** The names of those that were not there already. */
    added: string[];
  }>(),
  /** Replaces a case with the one in `json`. */
  'cases.edit': request({ subject, name: Text, json: Type.String() }).returns<SavedCase>(),
  'cases.remove': request({ subject, name: Text }).returns<void>(),
  /**
   * Runs the saved cases of `subjects`, or else of every hook and agent that has any. Each progress
   * report has the latest `CaseResult` as its `partial`.
   */
  'cases.run': request({
    subjects: Type.Optional(Type.Array(subject)),
    /** Run these in place of the saved ones. */
    cases: Type.Optional(Type.Array(Case)),
    drafts: Target.properties.drafts,
  }).returns<TestReport>(),
  /** The basic cases for a hook, from its manifest. Runs and saves nothing. */
  'cases.propose': request({ hook: Text, draft: Type.Optional(DraftFiles) }).returns<Proposals>(),
  /** The case that expects what a receipt records. */
  'cases.fromReceipt': request({ key: Type.Integer() }).returns<{
    subject: Subject;
    asCase: SavedCase;
  }>(),
};
