import Type, { type Static } from 'typebox';
import { Case, CaseSubject } from './case-file.ts';
import { closed, request, Text } from './request.ts';

/** Unsaved text: a case's, with the case that it began from, or the conversation script. */
const BenchDraft = closed({ name: Text, text: Type.String(), original: Type.Optional(Case) });
export type BenchDraft = Static<typeof BenchDraft>;

/** Whose cases the drafts are of. Without it, they are the open config's own. */
const subject = Type.Optional(CaseSubject);

export const benchRequests = {
  'bench.drafts': request({ subject }).returns<BenchDraft[]>(),
  /** Stores `draft` in place of the one of that `name`; without it, drops that one. */
  'bench.keepDraft': request({
    subject,
    name: Text,
    draft: Type.Optional(BenchDraft),
  }).returns<void>(),
};
