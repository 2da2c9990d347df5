import { call } from '#renderer/api/client.ts';
import { router } from '#renderer/state/index.ts';
import { attempt, formatCount, toast } from '#renderer/ui/index.ts';
import { subjectLabel, type NewCase, type Subject } from '#shared/cases/case.ts';
import { bench, benchLink } from './bench.svelte.ts';

/** Saves cases and says so. `cwd` is the project whose path they must not keep. */
export function saveCases(
  subject: Subject,
  cases: NewCase[],
  cwd?: string,
): Promise<true | undefined> {
  return attempt(async () => {
    const saved = await call('cases.add', { subject, cases, cwd });
    bench.casesVersion++;
    const count = saved.added.length;
    const link = benchLink(subject, { tab: 'cases', case: saved.cases[0]?.name });
    toast(
      `${count > 0 ? `Saved ${formatCount(count, 'case')}` : 'Already saved'} for ${subjectLabel(subject)}`,
      {
        key: 'cases-saved',
        detail: saved.cases.length === 1 ? saved.cases[0]?.name : undefined,
        action: { label: 'Show', run: () => router.go(link) },
      },
    );
    return true as const;
  });
}
