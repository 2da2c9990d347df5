import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Workspace } from '#main/app/workspace.ts';
import { writeAtomically } from '#main/files/atomic-write.ts';
import { unlessMissing } from '#main/files/describe-error.ts';
import { withLock } from '#main/files/lock.ts';
import { readLimited } from '#main/files/revision.ts';
import { CASES_VERSION, type SavedCase, type Subject } from '#shared/cases/case.ts';
import { casesPath } from './location.ts';
import { parseCases } from './parse.ts';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

function readBytes(path: string): Promise<Buffer | undefined> {
  return unlessMissing(readLimited(path, MAX_FILE_BYTES));
}

/** The cases in a file; none if it is missing. */
export async function readCaseFile(path: string): Promise<SavedCase[]> {
  const bytes = await readBytes(path);
  return bytes ? parseCases(new TextDecoder().decode(bytes), path) : [];
}

export function readCases(workspace: Workspace, subject: Subject): Promise<SavedCase[]> {
  return readCaseFile(casesPath(workspace, subject));
}

function freeName(name: string, taken: SavedCase[]): string {
  let candidate = name;
  for (let n = 2; taken.some((other) => other.name === candidate); n++)
    candidate = `${name} (${n})`;
  return candidate;
}

/** Appends cases and returns them as saved: one already there is reused, and a taken name is numbered. */
export async function addCases(
  workspace: Workspace,
  subject: Subject,
  additions: SavedCase[],
): Promise<SavedCase[]> {
  const path = casesPath(workspace, subject);
  await mkdir(dirname(path), { recursive: true });
  return withLock(path, async () => {
    const cases = await readCaseFile(path);
    const saved = additions.map((addition) => {
      const twin = cases.find((other) =>
        isDeepStrictEqual(other, { ...addition, name: other.name }),
      );
      if (twin) return twin;
      const named = { ...addition, name: freeName(addition.name, cases) };
      cases.push(named);
      return named;
    });
    await writeAtomically(path, `${JSON.stringify({ version: CASES_VERSION, cases }, null, 2)}\n`);
    return saved;
  });
}

/** Gives a subject the cases in `source`, if that file exists: its very bytes, or merged with any it has. */
export async function importCases(
  workspace: Workspace,
  subject: Subject,
  source: string,
): Promise<void> {
  const path = casesPath(workspace, subject);
  const bytes = await readBytes(source);
  if (!bytes || path === source) return;
  if (await readBytes(path))
    return void (await addCases(workspace, subject, await readCaseFile(source)));
  await mkdir(dirname(path), { recursive: true });
  await withLock(path, () => writeAtomically(path, bytes, { revision: 'missing' }));
}

export function copyCases(workspace: Workspace, fromHook: string, toHook: string): Promise<void> {
  return importCases(workspace, { hook: toHook }, casesPath(workspace, { hook: fromHook }));
}

export async function moveCases(
  workspace: Workspace,
  fromHook: string,
  toHook: string,
): Promise<void> {
  const source = casesPath(workspace, { hook: fromHook });
  if (source === casesPath(workspace, { hook: toHook })) return;
  await copyCases(workspace, fromHook, toHook);
  await rm(source, { force: true });
}
