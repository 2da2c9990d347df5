import { readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { App } from '#main/platform/app/app.ts';
import { writeAtomically } from '#main/platform/files/atomic-write.ts';
import { sha256 } from '#main/platform/files/revision.ts';
import { makePrivateDir, StateFile } from '#main/platform/files/state-file.ts';
import type { FileDifference, VersionInfo } from '#shared/editor/folder.ts';
import { withName } from '#shared/editor/manifest-text.ts';
import { AppError } from '#shared/errors.ts';
import { MANIFEST_FILE } from '#shared/raw/manifest.ts';
import { isLeftAlone } from './inside.ts';
import { describeBytes, withoutBytes, type ListedFile } from './listing.ts';

export const KEPT_VERSIONS = 100;

interface Version extends VersionInfo {
  /** The hook's name at the time. */
  name: string;
  files: { path: string; mode: number; revision: string }[];
  /** A draft that was set aside, and so never was the state of the folder. */
  unsaved?: boolean;
}

/** The release also recorded a repository's files, which must never be restored. */
const ownFiles = ({ files }: Version) => files.filter(({ path }) => !isLeftAlone(path));

/** The past states of one hook. Hold the lock on its folder to record one. */
export class Versions {
  readonly directory: string;
  readonly #index: StateFile<{ versions: Version[] }>;
  readonly #blobs: string;
  readonly #name: string;

  constructor(app: App, folder: string) {
    this.directory = join(app.stateDir, 'versions', sha256(folder));
    this.#index = new StateFile(join(this.directory, 'index.json'), 1, { versions: [] });
    this.#blobs = join(this.directory, 'blobs');
    this.#name = basename(folder);
  }

  async list(): Promise<VersionInfo[]> {
    const { versions } = await this.#index.read();
    return versions.map(({ number, at, note }) => ({ number, at, note })).reverse();
  }

  /** The newest state that the folder was seen in. */
  async lastSaved(): Promise<ListedFile[]> {
    const latest = (await this.#index.read()).versions.findLast((version) => !version.unsaved);
    return latest ? this.read(latest.number) : [];
  }

  /** The revision of every file of every version. */
  async revisions(): Promise<string[]> {
    const { versions } = await this.#index.read();
    return versions.flatMap(ownFiles).map(({ revision }) => revision);
  }

  /** Records the folder as it was found, unless that is already known. */
  async recordFound(listed: ListedFile[]): Promise<void> {
    const { versions } = await this.#index.read();
    await this.record(
      listed,
      versions.length ? 'Changed outside Hookbench' : 'Before the first edit',
    );
  }

  async record(listed: ListedFile[], note: string, unsaved?: true): Promise<void> {
    const files = listed.flatMap(({ path, mode, revision }) =>
      revision ? { path, mode, revision } : [],
    );
    const { versions: earlier } = await this.#index.read();
    const latest = earlier.findLast((version) => !version.unsaved);
    if (latest && isDeepStrictEqual(ownFiles(latest), files)) return;

    await makePrivateDir(this.#blobs);
    const stored = new Set(await readdir(this.#blobs));
    for (const { revision, bytes } of listed) {
      if (revision && bytes && !stored.has(revision))
        await writeAtomically(join(this.#blobs, revision), bytes, { mode: 0o600 });
    }
    const number = (earlier.at(-1)?.number ?? 0) + 1;
    const version = { number, at: Date.now(), note, name: this.#name, files, unsaved };
    const versions = [...earlier, version].slice(-KEPT_VERSIONS);
    await this.#index.update(() => ({ versions }));
    for (const { revision } of versions.flatMap((kept) => kept.files)) stored.delete(revision);
    for (const unused of stored) await rm(join(this.#blobs, unused), { force: true });
  }

  /** A version's files. One from before a rename carries the hook's present name. */
  async read(number: number): Promise<ListedFile[]> {
    const version = (await this.#index.read()).versions.find((each) => each.number === number);
    if (!version) throw new AppError('not_found', `${this.#name} has no version ${number}.`);
    const files = [];
    for (const { path, mode, revision } of ownFiles(version)) {
      const blob = join(this.#blobs, revision);
      const file = describeBytes(path, mode, await readFile(blob));
      if (file.revision !== revision)
        throw new AppError(
          'state_damaged',
          `Version ${number} cannot be used, because ${blob} is damaged.`,
        );
      const text = path === MANIFEST_FILE && version.name !== this.#name ? file.text : undefined;
      files.push(text ? describeBytes(path, mode, Buffer.from(withName(text, this.#name))) : file);
    }
    return files;
  }
}

/** Files that could not be read are skipped, since no version holds them. */
export function differences(before: ListedFile[], after: ListedFile[]): FileDifference[] {
  const byPath = (files: ListedFile[]) =>
    new Map(
      files.filter(({ revision }) => revision).map((file) => [file.path, withoutBytes(file)]),
    );
  const old = byPath(before);
  const now = byPath(after);
  return [...new Set([...old.keys(), ...now.keys()])]
    .map((path) => ({ path, before: old.get(path), after: now.get(path) }))
    .filter(
      ({ before, after }) => before?.revision !== after?.revision || before?.mode !== after?.mode,
    );
}
