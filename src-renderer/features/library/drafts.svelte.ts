import { call } from '#renderer/api/client.ts';
import type { FileEdit } from '#shared/editor/folder.ts';
import { messageOf } from '#shared/errors.ts';
import type { DraftFiles } from '#shared/hooks/summary.ts';
import { library } from '../library.svelte.ts';

/** A hook's unsaved edits. Each is sent to the state folder at once, so that a crash loses none. */
export class Draft {
  edits = $state.raw<FileEdit[]>([]);
  /** Why the edits are held in this window alone. */
  problem = $state<string>();
  readonly files: DraftFiles = $derived(
    Object.fromEntries(this.edits.map(({ path, text }) => [path, text])),
  );
  #unsent: string[] = [];
  #sending = Promise.resolve();
  #loading?: Promise<void>;

  constructor(
    private readonly id: string,
    private readonly folder: string,
  ) {}

  load(): Promise<void> {
    return (this.#loading ??= call('editor.readDraft', { id: this.id }).then(
      ({ edits }) => void (this.edits = edits),
      (error: unknown) => void (this.problem = messageOf(error)),
    ));
  }

  of(path: string): FileEdit | undefined {
    return this.edits.find((edit) => edit.path === path);
  }

  /** Without `edit`, the file goes back to what is saved. */
  set(path: string, edit?: Omit<FileEdit, 'path'>): void {
    const hadEdits = this.edits.length > 0;
    const others = this.edits.filter((other) => other.path !== path);
    this.edits = edit ? [...others, { ...edit, path }] : others;
    if (hadEdits !== this.edits.length > 0) library.markDraft(this.folder, !hadEdits);
    this.#unsent.push(path);
    this.#sending = this.#sending.then(() => this.#send());
  }

  /** Resolves once every edit so far has been stored, or has failed to be. */
  settled(): Promise<void> {
    return this.#sending;
  }

  async #send(): Promise<void> {
    const paths = this.#unsent.splice(0);
    if (!paths.length) return;
    const edits = this.edits.filter(({ path }) => paths.includes(path));
    try {
      await call('editor.keepDraft', { id: this.id, edits, settled: paths });
      this.problem = undefined;
    } catch (error) {
      this.#unsent = [...paths.filter((path, at) => paths.indexOf(path) === at), ...this.#unsent];
      this.problem = messageOf(error);
    }
  }
}

const held: Record<string, { draft: Draft } | undefined> = {};

/** A draft that could not be stored stays in memory, so that leaving the hook does not lose it. */
export function holdDraft(id: string, folder: string): { draft: Draft; release(): Promise<void> } {
  const key = `${id} ${folder}`;
  const draft = held[key]?.draft ?? new Draft(id, folder);
  const hold = (held[key] = { draft });
  const release = async () => {
    await draft.settled();
    if (held[key] === hold && !(draft.problem && draft.edits.length)) held[key] = undefined;
  };
  return { draft, release };
}
