import { listWords, plural } from '../text.ts';
import type { Verification } from './views.ts';

/** What a verification did not try, in sentences. It is empty only if cases ran for every hook. */
export function untried({ savedCases, cases, withoutCases }: Verification): string[] {
  if (!savedCases) return ['No cases ran, since you have saved none for it.'];
  const notRun = cases ? [] : [`${plural(savedCases, 'saved case')} not run.`];
  const uncovered = `You have saved no cases for ${listWords(withoutCases, 'and', 5)}.`;
  return withoutCases.length ? [...notRun, uncovered] : notRun;
}
