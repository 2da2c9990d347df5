export { useCommands, type Command } from './commands.svelte.ts';
export { host } from './host.svelte.ts';
export { takeDroppedPackage } from './open-file.svelte.ts';
export { router } from './router.svelte.ts';
export { href, links, RECEIPTS_TABS, type RouteParams } from './routes.ts';
export { settings } from './settings.svelte.ts';
export { workspace } from './workspace.svelte.ts';
export { pickPath } from './pick-path.svelte.ts';
