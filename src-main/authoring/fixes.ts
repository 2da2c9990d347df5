import { chmod, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '#main/platform/app/app.ts';
import { writeAtomically } from '#main/platform/files/atomic-write.ts';
import { withLock } from '#main/platform/files/lock.ts';
import { revisionOf } from '#main/platform/files/revision.ts';
import type { Finding, FixAction } from '#shared/hooks/findings.ts';
import { applyTextFix, fileOfFix } from '#shared/hooks/fixes.ts';
import { Checker } from '#main/checks/checker.ts';

/** One fix can uncover another, but no hook has this many. */
const MOST_FIXES = 200;

async function applyFix(folder: string, action: FixAction): Promise<void> {
  const path = join(folder, fileOfFix(action));
  if (action.kind === 'make-executable') {
    const { mode } = await stat(path);
    return chmod(path, mode | 0o100 | ((mode & 0o044) >> 2));
  }
  await withLock(path, async () => {
    const bytes = await readFile(path);
    await writeAtomically(path, applyTextFix(bytes.toString(), action), {
      revision: revisionOf(bytes),
    });
  });
}

/** Applies a hook's fixes one at a time, checking afresh after each since paths may have moved. */
export async function fixHook(app: App, id: string): Promise<Finding[]> {
  const { scope, folder } = await (await Checker.open(app)).library.locate(id);
  if (scope === 'pkg' || scope === 'pkgdep') return [];
  return withLock(folder, async () => {
    const fixed: Finding[] = [];
    const isNew = ({ code, file, path }: Finding) =>
      !fixed.some((done) => done.code === code && done.file === file && done.path === path);
    while (fixed.length < MOST_FIXES) {
      const findings = await (await Checker.open(app)).findings(id);
      const next = findings.find((finding) => finding.action && isNew(finding));
      if (!next?.action) break;
      await applyFix(folder, next.action);
      fixed.push(next);
    }
    return fixed;
  });
}
