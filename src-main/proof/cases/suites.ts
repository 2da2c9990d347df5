import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import type { App } from '#main/platform/app/app.ts';
import { requireAgent } from '#main/raw/config/view.ts';
import { unlessMissing } from '#main/platform/files/describe-error.ts';
import { Library } from '#main/raw/library.ts';
import type { Job } from '#main/platform/workers/protocol.ts';
import {
  subjectLabel,
  type CaseResult,
  type Subject,
  type SuiteResult,
  type TestReport,
} from '#shared/cases/case.ts';
import { parseRef } from '#shared/raw/ids.ts';
import type { Input } from '#shared/ipc/table.ts';
import { casesFolders, casesPath, packagedCasesPath } from './location.ts';
import { couldNotRun, runCases } from './run.ts';
import { readCases } from './store.ts';

async function namesIn(...folder: string[]): Promise<string[]> {
  const files = (await unlessMissing(readdir(join(...folder)))) ?? [];
  return files.sort().flatMap((file) => /^([^.].*)\.json$/.exec(file)?.[1] ?? []);
}

/** Cases whose hook or agent is gone are included, so that a rename cannot silently disable tests. */
async function subjectsWithCases(library: Library): Promise<Subject[]> {
  const { workspace } = library;
  const [besideConfig, ofLocalHooks] = casesFolders(workspace);
  const ids = [
    ...(await library.ids()),
    ...(await namesIn(ofLocalHooks)).map((name) => `local/${name}`),
    ...(await namesIn(besideConfig)).map((name) => `agent/${name}`),
  ];
  const subjects = [
    ...ids.filter((id) => parseRef(id)).map((hook) => ({ hook })),
    ...(await namesIn(besideConfig, 'agents')).map((name) => ({ agent: unescape(name) })),
  ];
  const paths = subjects.map((subject) => casesPath(workspace, subject));
  const packaged = await Promise.all(subjects.map((each) => packagedCasesPath(workspace, each)));
  return subjects.filter((subject, index) => {
    const path = casesPath(workspace, subject);
    const files = [path, packaged[index]];
    return paths.indexOf(path) === index && files.some((file) => file && existsSync(file));
  });
}

async function requireSubject(library: Library, subject: Subject): Promise<void> {
  if ('hook' in subject) await library.locate(subject.hook);
  else requireAgent(library.config, subject.agent);
}

export async function runSuites(
  app: App,
  { subjects, cases: given, drafts }: Input<'cases.run'>,
  { signal, progress }: Job,
): Promise<TestReport> {
  const library = await Library.open(app);
  for (const subject of subjects ?? []) await requireSubject(library, subject);
  const suites: SuiteResult[] = [];
  let done = 0;
  for (const subject of subjects ?? (await subjectsWithCases(library))) {
    const note = `Testing ${subjectLabel(subject)}`;
    const onResult = (partial: CaseResult) => {
      done++;
      progress({ done, note, partial });
    };
    const results = await Promise.resolve(given ?? readCases(app.workspace, subject)).then(
      (cases) => runCases(app, { ...subject, drafts }, cases, { signal, record: true, onResult }),
      (error: unknown) => [couldNotRun('its case file', error)],
    );
    suites.push({ subject, results });
  }
  const all = suites.flatMap(({ results }) => results);
  const passed = all.filter((result) => result.passed).length;
  return { passed, failed: all.length - passed, suites };
}
