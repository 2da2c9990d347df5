// A guard's files. This imports nothing, so that telling a guard from another hook loads no rules.
export const ENGINE_FILE = 'guard.cjs';
export const CHOICES_FILE = 'guard.json';

/** Raise this in a release that changes what the engine denies, or the filters that it needs. */
export const ENGINE_VERSION = 1;

export const ENGINE_HEADER = [
  `Hookbench guard engine ${ENGINE_VERSION}`,
  'This file is generated: do not edit it. Your choices are in guard.json.',
  'After you edit those by hand, "hookbench guard update" renews the filters in hook.json.',
];

/** The version in an engine's header, or 0 if it has none. */
export function engineVersion(text: string): number {
  return Number(/Hookbench guard engine (\d+)/.exec(text.slice(0, 200))?.[1] ?? 0);
}

/** Whether a hook with these files is a guard. */
export function isGuard(paths: string[]): boolean {
  return paths.includes(ENGINE_FILE) && paths.includes(CHOICES_FILE);
}

/** Whether a manifest starts the engine, for where the hook's files are not at hand. */
export function startsGuard(manifest?: { args?: string[] }): boolean {
  return manifest?.args?.includes(`./${ENGINE_FILE}`) ?? false;
}

export const startsEngine = (args?: string[]) => startsGuard({ args });
