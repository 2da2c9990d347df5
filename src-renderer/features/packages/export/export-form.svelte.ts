import type { Input } from '#shared/ipc/table.ts';
import { defaultAlias, isPackageName, isVersion } from '#shared/packages/naming.ts';
import type { AuthorPath } from '#shared/packages/views.ts';

type ExportRequest = Input<'packages.planExport'>;

const FIRST = { name: '@me/kit', version: '1.0.0' };

/** A path as a glob that matches only itself. */
const literal = (path: string) => path.replace(/[^\p{L}\d/._ -]/gu, '\\$&');

/** What the author has chosen so far. */
export class ExportForm {
  subject = $state<'hooks' | 'agent'>('hooks');
  hooks = $state.raw<string[]>([]);
  agent = $state('');
  name = $state(FIRST.name);
  version = $state(FIRST.version);
  description = $state('');
  /** Follows the name until it is typed over. */
  out = $derived(`~/${defaultAlias(this.name)}-${this.version}`);
  #include = $state.raw<string[]>([]);
  #exclude = $state.raw<string[]>([]);
  #edits = $state.raw<NonNullable<ExportRequest['edits']>>([]);

  readonly nameError = $derived(
    isPackageName(this.name) ? undefined : 'Write @owner/name, in lower case.',
  );
  readonly versionError = $derived(isVersion(this.version) ? undefined : 'Write it as 1.0.0.');

  /** Undefined while nothing is chosen. A half-typed name does not take the preview away. */
  get request(): ExportRequest | undefined {
    const { hooks, agent } = this;
    if (this.subject === 'agent' ? !agent : !hooks.length) return undefined;
    return {
      ...(this.subject === 'agent' ? { agent } : { hooks }),
      name: this.nameError ? FIRST.name : this.name,
      version: this.versionError ? FIRST.version : this.version,
      description: this.description,
      include: this.#include,
      exclude: this.#exclude,
      edits: this.#edits,
    };
  }

  choose(id: string, chosen: boolean): void {
    this.hooks = chosen ? [...this.hooks, id] : this.hooks.filter((other) => other !== id);
  }

  keep(path: string, kept: boolean): void {
    const glob = literal(path);
    const placed = (globs: string[], here: boolean) =>
      globs.filter((other) => other !== glob).concat(here ? glob : []);
    this.#include = placed(this.#include, kept);
    this.#exclude = placed(this.#exclude, !kept);
  }

  textOf({ file, line, text }: AuthorPath): string | undefined {
    return this.#edits.find((edit) => edit.file === file && edit.line === line)?.text ?? text;
  }

  edit({ file, line, text: was }: AuthorPath, text: string): void {
    if (line === undefined || was === undefined) return;
    const others = this.#edits.filter((edit) => edit.file !== file || edit.line !== line);
    this.#edits = [...others, { file, line, was, text }];
  }
}
