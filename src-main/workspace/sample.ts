import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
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

/** Beside its own hook, the sample has these, each made from the template of its name. */
const FROM_TEMPLATES = {
  agent: ['removal-guard', 'protect-files'],
  local: ['prompt-secrets', 'audit-log', 'notify-on-stop'],
};

async function copySample(app: App, sample: Workspace): Promise<void> {
  const folders = { agent: dirname(sample.configPath), local: sample.home.configDir };
  const copyHooks = (from: string, to: string) => cp(from, to, { recursive: true });
  await mkdir(folders.agent, { recursive: true });
  await copyHooks(app.resource('sample', 'workspace', 'hooks'), join(folders.agent, 'hooks'));
  for (const scope of ['agent', 'local'] as const) {
    for (const name of FROM_TEMPLATES[scope]) {
      const template = app.resource('templates', name);
      await copyHooks(join(template, 'hook'), join(folders[scope], 'hooks', name));
      await importCases(sample, { hook: `${scope}/${name}` }, join(template, 'cases.json'));
    }
  }
  // The config comes last, so a copy that was cut short is never taken for a whole one.
  const config = await readFile(app.resource('sample', 'workspace', 'config.json'));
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
