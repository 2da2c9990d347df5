import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { addGuardCases, writeGuardFolder } from '#main/authoring/guard/create.ts';
import { eraseRecords } from '#main/authoring/records.ts';
import type { App } from '#main/platform/app/app.ts';
import { sampleWorkspace, type Workspace } from '#main/platform/app/workspace.ts';
import { importCases } from '#main/proof/cases/store.ts';
import { writeAtomically } from '#main/platform/files/atomic-write.ts';
import { withLock } from '#main/platform/files/lock.ts';
import { makePrivateDir } from '#main/platform/files/state-file.ts';
import { unlessMissing } from '#main/platform/files/describe-error.ts';
import { scopeFolder } from '#main/raw/hooks/locate.ts';
import { receiptsService } from '#main/history/service.ts';
import { GUARD_TEMPLATE } from '#shared/editor/templates.ts';

/** Beside its guard, the sample has these, each made from the template of its name. */
const FROM_TEMPLATES = ['prompt-secrets', 'audit-log', 'notify-on-stop'];

async function copySample(app: App, sample: Workspace): Promise<void> {
  const guard = join(scopeFolder(sample, 'agent'), 'guard');
  await writeGuardFolder(app, app.resource('sample'), 'guard', guard);
  await addGuardCases(app, sample, GUARD_TEMPLATE, 'agent/guard');
  for (const name of FROM_TEMPLATES) {
    const template = app.resource('templates', name);
    await cp(join(template, 'hook'), join(scopeFolder(sample, 'local'), name), { recursive: true });
    await importCases(sample, { hook: `local/${name}` }, join(template, 'cases.json'));
  }
  // The config comes last, so a copy that was cut short is never taken for a whole one.
  const config = await readFile(app.resource('sample', 'config.json'));
  await writeAtomically(sample.configPath, config, { mode: 0o600 });
}

async function hookFolders(sample: Workspace): Promise<string[]> {
  const folders = [];
  for (const parent of [scopeFolder(sample, 'agent'), scopeFolder(sample, 'local')]) {
    const names = (await unlessMissing(readdir(parent))) ?? [];
    folders.push(...names.map((name) => join(parent, name)));
  }
  return folders;
}

/** The user's changes to the sample are kept from one visit to the next, unless `reset`. */
export async function openSample(app: App, reset = false): Promise<void> {
  const sample = sampleWorkspace(app.env);
  const root = dirname(sample.home.configDir);
  await makePrivateDir(app.stateDir);
  await withLock(root, async () => {
    if (!reset && existsSync(sample.configPath)) return;
    await eraseRecords(app, root, await hookFolders(sample));
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
    await copySample(app, sample);
  });
  app.open(sample);
  const calls = JSON.parse(await readFile(app.resource('sample', 'calls.json'), 'utf8'));
  await app.use(receiptsService).changing((worker) => worker.call('sampleCalls', calls));
}
