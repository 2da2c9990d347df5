import type { ErrorObject } from 'ajv';
import validators from 'virtual:validators/documents';
import { CASES_VERSION, type SavedCase } from '#shared/cases/case.ts';
import { AppError, messageOf } from '#shared/errors.ts';
import { formatPath, valueAt } from '#shared/json.ts';

function describe({ instancePath, keyword, params, message }: ErrorObject): string {
  const steps = instancePath.split('/').slice(1);
  const place = formatPath(steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step)));
  const problems: Record<string, string> = {
    additionalProperties: `has the unknown key "${params.additionalProperty}"`,
    required: `needs the key "${params.missingProperty}"`,
    enum: `must be one of ${params.allowedValues?.join(', ')}`,
    const: `must be ${params.allowedValue}`,
  };
  return `${place || 'the file'} ${problems[keyword] ?? message}`;
}

/** The cases in the text of a case file; `path` is what errors call it. */
export function parseCases(text: string, path: string): SavedCase[] {
  const invalid = (problem: string) =>
    new AppError('cases_invalid', `${path}: ${problem}. Correct the file; it was left as it is.`);
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    throw invalid(messageOf(error));
  }
  const version = valueAt(document, 'version');
  if (typeof version === 'number' && version > CASES_VERSION) {
    throw new AppError(
      'cases_newer',
      `${path} was written by a newer Hookbench (format ${version}). Update Hookbench to use it.`,
    );
  }
  const validate = validators.caseFile;
  if (!validate(document))
    throw invalid((validate.errors ?? []).slice(0, 3).map(describe).join('; '));
  const names = new Set<string>();
  for (const { name } of document.cases) {
    if (names.has(name)) throw invalid(`two cases are named "${name}"`);
    names.add(name);
  }
  return document.cases;
}
