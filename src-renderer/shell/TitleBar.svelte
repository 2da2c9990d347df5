<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import FileCog from '@lucide/svelte/icons/file-cog';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Search from '@lucide/svelte/icons/search';
  import { menuShortcut, runCommand } from '#renderer/state/commands.svelte.ts';
  import {
    chooseConfig,
    configDialog,
    openConfig,
    openSample,
  } from '#renderer/state/config-actions.svelte.ts';
  import { settings } from '#renderer/state/settings.svelte.ts';
  import { workspace } from '#renderer/state/workspace.svelte.ts';
  import { Badge, Kbd, Menu, Status, type MenuItem } from '#renderer/ui/index.ts';
  import Logo from '#renderer/ui/Logo.svelte';
  import RunsInProgress from './RunsInProgress.svelte';

  const info = $derived(workspace.info.value);
  const isDefault = $derived(info?.configPath === info?.defaultConfigPath);
  const recent = $derived(settings.current.recentConfigs);
  const tick = (on?: boolean) => (on ? Check : undefined);

  const items: MenuItem[] = $derived([
    {
      label: 'Default config',
      detail: workspace.shorten(info?.defaultConfigPath ?? ''),
      icon: tick(isDefault),
      run: () => openConfig(),
    },
    { label: 'Sample workspace', icon: tick(info?.isSample), run: openSample },
    ...(recent.length ? (['separator', { heading: 'Recent' }] as const) : []),
    ...recent.map((path) => ({
      label: workspace.shorten(path),
      icon: tick(path === info?.configPath),
      run: () => openConfig(path),
    })),
    'separator',
    {
      label: 'Open config…',
      icon: FolderOpen,
      shortcut: menuShortcut('config.open'),
      run: chooseConfig,
    },
    { label: 'New config…', icon: FilePlus, run: configDialog.show },
  ]);
</script>

<header class="cluster">
  <span class="logo"><Logo size={22} /></span>
  <Menu label="Configs" align="start" {items}>
    {#snippet trigger(props)}
      <button {...props} class="cluster switcher">
        <FileCog size={14} class="muted" />
        <span class="visually-hidden">Switch config:</span>
        <span class="truncate">
          {info?.isSample ? 'Sample workspace' : workspace.shorten(info?.configPath ?? '')}
        </span>
        {#if info && isDefault}<Badge>default</Badge>{/if}
        <ChevronsUpDown size={13} class="muted" />
      </button>
    {/snippet}
  </Menu>
  {#if workspace.config.error}
    <Status tone="danger" label="Cannot be read" />
  {:else if workspace.isMissing}
    <span class="small muted">Not created yet</span>
  {/if}
  <RunsInProgress />
  <button class="cluster search small muted" onclick={() => runCommand('palette.open')}>
    <Search size={13} />
    <span class="grow">Go to or run…</span>
    <Kbd shortcut={menuShortcut('palette.open') ?? ''} />
  </button>
</header>

<style>
  header {
    grid-column: 1 / -1;
    padding-right: var(--space-2);
    user-select: none;
  }

  .logo {
    display: grid;
    flex: 0 0 60px;
    place-items: center;
    padding-left: var(--space-2);
  }

  button {
    height: var(--row);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
  }

  .switcher {
    gap: 6px;
    font-weight: 500;
  }

  .switcher:is(:hover, [aria-expanded='true']) {
    background: var(--surface-pressed);
  }

  .search {
    flex: 0 0 220px;
    margin-left: auto;
    padding-right: 5px;
    border: var(--hairline);
    background: var(--surface);
    text-align: left;
  }

  .search:hover {
    border-color: var(--border-strong);
  }
</style>
