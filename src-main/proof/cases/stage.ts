import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { SavedCase } from '#shared/cases/case.ts';
import { AppError } from '#shared/errors.ts';
import { caseProblem } from './parse.ts';

/** Puts a case's files into a scratch folder. */
export async function stageFiles(
  folder: string,
  inputs: Omit<SavedCase, 'name' | 'expect'>,
): Promise<void> {
  const problem = caseProblem(inputs);
  if (problem) throw new AppError('cases_invalid', problem[1]);
  await mkdir(folder, { recursive: true });
  for (const [path, text] of Object.entries(inputs.files ?? {})) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text, { flag: 'wx' });
  }
}
