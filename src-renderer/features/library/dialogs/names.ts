import { workspace } from '#renderer/state/index.ts';
import { isSegment, MAX_NAME_BYTES, type OwnScope } from '#shared/raw/ids.ts';

export const SCOPES = [
  { value: 'agent', label: 'agent/ (this config)' },
  { value: 'local', label: 'local/ (every config)' },
] as const;

/** With Raw's default config open, both scopes are one folder. */
export function scopesShareFolder(): boolean {
  const { configPath, defaultConfigPath } = workspace.info.value ?? {};
  return configPath === defaultConfigPath;
}

export function usualScope(): OwnScope {
  return scopesShareFolder() ? 'local' : 'agent';
}

/** A valid name close to `wish` that no hook in the scope has. */
export function freeName(scope: OwnScope, wish: string): string {
  const stem =
    wish
      .toLowerCase()
      .replace(/[^a-z0-9_-]+/g, '-')
      .replace(/^[^a-z]+/, '')
      .slice(0, MAX_NAME_BYTES - 4) || 'hook';
  let name = stem;
  for (let count = 2; workspace.hook(`${scope}/${name}`); count++) name = `${stem}-${count}`;
  return name;
}

/** `ownFolder` is that of the hook being renamed, which may keep its own name. */
export function nameProblem(scope: OwnScope, name: string, ownFolder?: string): string | undefined {
  if (!isSegment(name))
    return 'Start with a lower-case letter, then use lower-case letters, digits, - or _.';
  if (name.length > MAX_NAME_BYTES) return `Use ${MAX_NAME_BYTES} characters at most.`;
  const other = workspace.hook(`${scope}/${name}`);
  return other && other.folder !== ownFolder
    ? `${scope}/${name} already exists. Choose another name.`
    : undefined;
}
