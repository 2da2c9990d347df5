import { readFile } from 'node:fs/promises';
import { Checker } from '#main/checks/checker.ts';
import type { App } from '#main/platform/app/app.ts';
import { revisionOf } from '#main/platform/files/revision.ts';
import type { Finding, FixAction } from '#shared/hooks/findings.ts';
import { applyTextFix, fileOfFix } from '#shared/hooks/fixes.ts';
import { changeHook, setExecutableInside, writeInside } from './change.ts';
import { fileInside } from './inside.ts';
import { isPackaged } from './place.ts';

/** One fix can uncover another, but no hook has this many. */
const MOST_FIXES = 200;

async function applyFix(folder: string, action: FixAction): Promise<void> {
  const path = fileOfFix(action);
  if (action.kind === 'make-executable') return setExecutableInside(folder, path, true);
  const { target } = await fileInside(folder, path);
  const bytes = await readFile(target);
  const text = applyTextFix(bytes.toString(), action);
  await writeInside(folder, path, text, { revision: revisionOf(bytes) });
}

/** Applies a hook's fixes one at a time, checking afresh after each since paths may have moved. */
export async function fixHook(app: App, id: string): Promise<Finding[]> {
  if (isPackaged(id)) return [];
  const fixed: Finding[] = [];
  const keyOf = ({ code, file, path, action }: Finding) =>
    JSON.stringify([code, file, path, action?.kind === 'replace-text' && action]);
  const isNew = (finding: Finding) => !fixed.map(keyOf).includes(keyOf(finding));
  await changeHook(app, id, 'Applied fixes', async ({ folder }) => {
    while (fixed.length < MOST_FIXES) {
      const checker = await Checker.open(app);
      const next = (await checker.findings(id)).find((each) => each.action && isNew(each));
      if (!next?.action) return;
      await applyFix(folder, next.action);
      fixed.push(next);
    }
  });
  return fixed;
}
