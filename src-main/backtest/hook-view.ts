import { resolve } from 'node:path';
import type { FilteredCall } from '#shared/hooks/condition.ts';
import type { Condition } from '#shared/hooks/manifest.ts';
import { isObject, isStringList, type JsonObject } from '#shared/json.ts';
import { backgroundJobArguments, runsInBackground } from '#shared/tools/background.ts';
import { builtinTool } from '#shared/tools/builtins.ts';
import { deriveEffects } from '#shared/tools/effects.ts';
import { normaliseArguments } from '#shared/tools/normalise.ts';

export const JOB_TOOL = 'builtin/process';

/** A recorded call as hooks see it. */
export interface HookView extends FilteredCall {
  /** The second call that a background shell command makes. */
  job?: FilteredCall;
}

/** Whether the same arguments mean something else in another project. */
export function dependsOnProject(identity: string): boolean {
  return builtinTool(identity)?.effectsSchema !== undefined;
}

/** An abridged patch still names its files, but not what was done to them. */
function abridgedEffects({ patch_paths }: JsonObject, absolute: (path: string) => string) {
  if (!isStringList(patch_paths)) return undefined;
  const paths = patch_paths.flatMap((entry) => entry.split(' → '));
  return { files: paths.map((path) => ({ path: absolute(path) })) };
}

export function parseArguments(json: string): JsonObject {
  const value: unknown = JSON.parse(json);
  return isObject(value) ? value : {};
}

export function hookView(identity: string, json: string, cwd = '/'): HookView {
  const recorded = parseArguments(json);
  const view: HookView = { identity, arguments: normaliseArguments(identity, recorded) };
  if (dependsOnProject(identity)) {
    const absolute = (path: string) => resolve(cwd, path);
    view.effects =
      deriveEffects(identity, view.arguments, absolute) ?? abridgedEffects(recorded, absolute);
  } else if (runsInBackground(view)) {
    const shell = builtinTool(identity)?.name ?? '';
    view.job = { identity: JOB_TOOL, arguments: backgroundJobArguments(shell, view.arguments) };
  }
  return view;
}

/** For a call that is not replayable: whether a condition reads the part of it that is lost. */
export function readsWhatIsLost({ source, any }: Condition, view: FilteredCall): boolean {
  if (source === 'arguments') return !Object.hasOwn(view.arguments, any.replace(/[.[].*/, ''));
  return !view.effects || (view.identity === 'builtin/apply_patch' && any !== 'files[*].path');
}
