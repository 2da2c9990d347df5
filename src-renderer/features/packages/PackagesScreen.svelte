<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Package from '@lucide/svelte/icons/package';
  import PackageCheck from '@lucide/svelte/icons/package-check';
  import PackagePlus from '@lucide/svelte/icons/package-plus';
  import Share from '@lucide/svelte/icons/share';
  import { call } from '#renderer/api/client.ts';
  import { router, takeDroppedPackage, useCommands, workspace } from '#renderer/state/index.ts';
  import {
    attempt,
    autoLoad,
    Button,
    EmptyState,
    Loaded,
    Menu,
    PageHeader,
    Split,
    type MenuAction,
  } from '#renderer/ui/index.ts';
  import DialogOutlet from './DialogOutlet.svelte';
  import { Dialogs } from './dialogs.svelte.ts';
  import PackageDetail from './PackageDetail.svelte';
  import PackageList from './PackageList.svelte';

  const dialogs = new Dialogs();
  const installed = autoLoad(async (signal) => {
    void workspace.version;
    return (await call('packages.list', {}, { signal })).packages;
  });
  const params = $derived(router.params('packages'));
  const selected = $derived(
    installed.value?.find(({ alias }) => alias === params.alias) ?? installed.value?.[0],
  );

  const action = (id: string, label: string, icon: MenuAction['icon'], run: () => unknown) => ({
    id: `package.${id}`,
    label,
    icon,
    run: () => attempt(async () => run()),
  });
  const installArchive = action('install', 'Install a package…', PackagePlus, () =>
    dialogs.install('file'),
  );
  const receiving = [
    installArchive,
    action('installFolder', 'Install or link a folder…', FolderOpen, () =>
      dialogs.install('folder'),
    ),
  ];
  const sharing = [
    action('export', 'Export hooks or an agent…', Share, () => dialogs.open({ kind: 'export' })),
    action('pack', 'Pack a source folder…', Package, () => dialogs.pack()),
    action('verify', 'Verify a package…', PackageCheck, () => dialogs.verify()),
  ];
  useCommands(() => [...receiving, ...sharing]);

  const { install, exportHook, exportAgent } = $derived(params);
  $effect(() => {
    if (install) dialogs.open({ kind: 'install', source: { path: install } });
    else if (exportHook || exportAgent)
      dialogs.open({ kind: 'export', hook: exportHook, agent: exportAgent });
  });

  $effect(() => {
    const file = takeDroppedPackage();
    if (file) void attempt(() => dialogs.installDropped(file));
  });
</script>

{#snippet menu(label: string, items: MenuAction[])}
  <Menu {label} {items}>
    {#snippet trigger(props)}
      <Button {...props}>{label} <ChevronDown size={14} /></Button>
    {/snippet}
  </Menu>
{/snippet}

<PageHeader title="Packages">
  {#snippet actions()}
    {@render menu('Share', sharing)}
    {@render menu('Install', receiving)}
  {/snippet}
</PageHeader>

<Loaded load={installed} what="the packages">
  {#snippet children(packages)}
    {#if selected}
      <Split name="packages">
        {#snippet first()}<PackageList {packages} selected={selected.alias} />{/snippet}
        {#snippet second()}
          {#key selected.alias}<PackageDetail installed={selected} {dialogs} />{/key}
        {/snippet}
      </Split>
    {:else}
      <EmptyState
        icon={Package}
        title="No packages installed"
        description="A package carries hooks and agents from one machine to another. Drop a .rawpkg file here to see what it holds. Installing runs nothing."
      >
        <Button variant="primary" icon={PackagePlus} onclick={installArchive.run}>
          {installArchive.label}
        </Button>
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>

<DialogOutlet {dialogs} packages={installed.value ?? []} />
