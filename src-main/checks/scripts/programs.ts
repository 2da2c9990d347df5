import type { Script } from './follow.ts';

export interface NeededProgram {
  name: string;
  offset: number;
  exitsZeroWithout?: boolean;
}

/**
 * The programs that a script cannot do its job without. One that it tests for is optional, unless
 * the test makes a gate exit 0.
 */
export function neededPrograms(script: Script, all: Script[], isGate: boolean): NeededProgram[] {
  const together = all.filter(({ entry }) => entry === script.entry);
  const sourcesUnread = ({ files }: Script) =>
    files.some(
      ({ access, path }) => access === 'source' && !together.some(({ file }) => file === path),
    );
  const isUnsure = (each: Script) =>
    each.hasUnknownCommands || each.syntaxFault || each.isGenerated || sourcesUnread(each);
  if (together.some(isUnsure)) return [];
  const optional = new Set(
    together.flatMap(({ functions, probes }) => [...functions, ...probes.map(({ name }) => name)]),
  );
  const used = script.programs.filter(
    ({ name, isAlways, isOptional, getsRequest }) =>
      !optional.has(name) && (getsRequest || (isAlways && !isOptional)),
  );
  const tested = script.probes.filter(
    ({ name, exitsZeroWithout }) => isGate && exitsZeroWithout && name !== '?',
  );
  return [...tested, ...used];
}
