import { call } from '#renderer/api/client.ts';
import { droppedPath } from '#renderer/api/transport.ts';
import { attempt, toast } from '#renderer/ui/index.ts';
import { router } from './router.svelte.ts';
import { href } from './routes.ts';

const isPackage = (name: string) => /\.rawpkg$/i.test(name);
const isConfig = (name: string) => /\.json$/i.test(name);

let droppedPackage = $state.raw<File>();

/** A package dropped on a browser, which gives its bytes but no path. Call it in an `$effect`. */
export function takeDroppedPackage(): File | undefined {
  const file = droppedPackage;
  if (file) droppedPackage = undefined;
  return file;
}

function refuse(name: string): void {
  const detail = 'Hookbench opens a Raw config (.json) or a package (.rawpkg).';
  toast(`${name} was not opened`, { tone: 'warning', detail });
}

export function openFile(path: string): void {
  if (isPackage(path)) router.go(href('packages', { install: path }));
  else if (isConfig(path)) void attempt(() => call('app.openConfig', { path }));
  else refuse(path);
}

export function openDropped(file: File): void {
  const path = droppedPath(file);
  if (path) return openFile(path);
  if (isPackage(file.name)) {
    droppedPackage = file;
    router.go(href('packages'));
  } else if (isConfig(file.name)) {
    const detail = 'A browser does not say where a dropped file is. Use "Open config" instead.';
    toast(`${file.name} was not opened`, { tone: 'warning', detail });
  } else refuse(file.name);
}
