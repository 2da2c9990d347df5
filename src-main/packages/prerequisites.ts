import { posix } from 'node:path';
import { canKeepGoing } from '#shared/raw/events.ts';
import type { PackageFile } from './format/files.ts';
import type { HookFolder, Package } from './format/package.ts';

/** The program that a script's `#!` line starts, looking through `env` and its options. */
function interpreterOf({ bytes }: PackageFile): string | undefined {
  const line = /^#!(.*)/.exec(bytes.toString('utf8', 0, 512))?.[1];
  const [program, ...words] = line?.trim().split(/\s+/) ?? [];
  if (!program) return undefined;
  const started =
    posix.basename(program) === 'env' ? words.find((word) => !/^-|=/.test(word)) : program;
  return started && posix.basename(started);
}

/** The programs that a hook needs: its command, and the interpreters of scripts it may start. */
export function programsOf({ manifest, files }: HookFolder): string[] {
  const { command, args } = manifest;
  const isOwnScript = command.startsWith('./');
  // A script that is handed to a named interpreter never has its `#!` line read.
  const handedOver = isOwnScript ? undefined : args.find((arg) => arg.startsWith('./'));
  const scripts = [...files].filter(
    ([path, { executable }]) =>
      `./${path}` === command ||
      (executable && `./${path}` !== handedOver && !path.startsWith('node_modules/')),
  );
  const interpreters = scripts.flatMap(([, file]) => interpreterOf(file) ?? []);
  return [...new Set(isOwnScript ? interpreters : [command, ...interpreters])];
}

/** A script's reply is not known without running it, so this looks for the word "deny". */
function mayAskToKeepGoing({ manifest, files }: HookFolder): boolean {
  return (
    manifest.events.some(({ name }) => canKeepGoing(name)) &&
    [...files.values()].some(({ bytes }) => bytes.includes('deny'))
  );
}

/** The capabilities of Raw that a package's exports use. */
export function capabilitiesOf({ manifest: { exports }, hooks, files }: Package): string[] {
  const hasEffects = (folder: string) =>
    files.get(`${folder}/tool.json`)?.bytes.includes('"effects_schema"');
  const used = {
    'raw.hook/2': exports.hooks,
    'raw.agent/1': exports.agents,
    'raw.stop-continue/1': hooks.some(mayAskToKeepGoing),
    'raw.tool-api/2': exports.tools,
    'raw.tool-effects/1': Object.values(exports.tools ?? {}).some(hasEffects),
    'raw.skill/1': exports.skills,
  };
  return Object.entries(used).flatMap(([capability, isUsed]) => (isUsed ? capability : []));
}
