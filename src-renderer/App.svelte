<script lang="ts">
  import type { Component } from 'svelte';
  import { href, router, settings, workspace } from './shell/index.ts';
  import type { Screen } from './shell/routes.ts';
  import ScreenOutlet from './shell/ScreenOutlet.svelte';
  import Shell from './shell/Shell.svelte';
  import { Loading } from './ui/index.ts';

  const SCREENS: Record<Screen, () => Promise<{ default: Component }>> = {
    hooks: () => import('./features/library/LibraryScreen.svelte'),
    agents: () => import('./features/agents/AgentsScreen.svelte'),
    bench: () => import('./features/bench/BenchScreen.svelte'),
    receipts: () => import('./features/receipts/ReceiptsScreen.svelte'),
    packages: () => import('./features/packages/PackagesScreen.svelte'),
    settings: () => import('./features/settings/SettingsScreen.svelte'),
    welcome: () => import('./features/welcome/WelcomeScreen.svelte'),
  };

  let hasSettings = $state(false);
  void settings.stored.refresh().then(() => (hasSettings = true));
  void workspace.start();

  const load = $derived(
    Object.hasOwn(SCREENS, router.screen) ? SCREENS[router.screen as Screen] : undefined,
  );
  const configPath = $derived(workspace.info.value?.configPath);

  $effect(() => {
    if (load || !(workspace.config.value || workspace.config.error)) return;
    router.go(href(workspace.isMissing ? 'welcome' : 'agents'), { replace: true });
  });
</script>

<Shell>
  {#if load && hasSettings && (configPath || workspace.info.error)}
    {#key `${router.screen} ${configPath}`}<ScreenOutlet {load} />{/key}
  {:else}
    <Loading />
  {/if}
</Shell>
