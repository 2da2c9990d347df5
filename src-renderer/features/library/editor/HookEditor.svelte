<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { call } from '#renderer/api/client.ts';
  import { router, workspace } from '#renderer/shell/index.ts';
  import { Load, Loaded, Tabs } from '#renderer/ui/index.ts';
  import { MANIFEST_FILE } from '#shared/hooks/manifest.ts';
  import type { HookSummary } from '#shared/hooks/summary.ts';
  import { holdDraft } from '../drafts.svelte.ts';
  import ManifestForm from '../manifest/ManifestForm.svelte';
  import EditorHeader from './EditorHeader.svelte';
  import EditorNotices from './EditorNotices.svelte';
  import FilesTab from './FilesTab.svelte';
  import FileView from './FileView.svelte';
  import FindingsPanel from './FindingsPanel.svelte';
  import { OpenHook } from './open-hook.svelte.ts';
  import VersionsTab from './VersionsTab.svelte';

  let { hook }: { hook: HookSummary } = $props();

  const CHECK_DELAY_MS = 150;
  const SIDE_BY_SIDE_WIDTH = 1100;

  const { id, scope } = untrack(() => hook);
  const { draft, release } = untrack(() => holdDraft(hook));
  const open = new OpenHook(id, scope === 'pkg' || scope === 'pkgdep', draft);
  onDestroy(release);

  $effect(() => {
    void workspace.version;
    untrack(() => open.reload());
  });

  const inspection = new Load((signal) =>
    call('hooks.inspect', { id, draft: draft.files }, { signal }),
  );
  $effect(() => {
    void open.saved.value;
    // Once edited, even a saved hook is checked here: the whole library takes longer to catch up.
    if (!open.dirty && !draft.touched) return;
    const timer = setTimeout(inspection.refresh, CHECK_DELAY_MS);
    return () => clearTimeout(timer);
  });
  const findings = $derived((inspection.value ?? hook).findings);

  const params = $derived(router.params('hooks'));
  const tabs = $derived([
    { value: 'manifest', label: 'Manifest' },
    { value: 'json', label: 'JSON' },
    { value: 'files', label: 'Files', count: open.paths.length || undefined },
    ...(open.readOnly ? [] : [{ value: 'versions', label: 'Versions' }]),
  ]);
  const tab = $derived(
    tabs.find(({ value }) => value === params.tab)?.value ?? (params.file ? 'files' : 'manifest'),
  );
  let width = $state(0);
</script>

<EditorHeader {hook} {open} />
<EditorNotices {open} checkError={inspection.error} />
<div class="pane" bind:clientWidth={width}>
  <Loaded load={open.saved} what="the files of {id}">
    <Tabs
      label="Parts of the hook"
      {tabs}
      value={tab}
      onchange={(tab) => router.update('hooks', { tab })}
    >
      {#if tab === 'manifest'}
        <div class="pane beside">
          <ManifestForm {open} {findings} name={hook.name} />
          {#if width >= SIDE_BY_SIDE_WIDTH}
            <div class="pane json"><FileView {open} {findings} path={MANIFEST_FILE} /></div>
          {/if}
        </div>
      {:else if tab === 'json'}
        <FileView {open} {findings} path={MANIFEST_FILE} />
      {:else if tab === 'files'}
        <FilesTab {open} {findings} />
      {:else}
        <VersionsTab {open} />
      {/if}
    </Tabs>
  </Loaded>
</div>
<FindingsPanel {open} {findings} usedBy={hook.usedBy} />

<style>
  .beside {
    flex-direction: row;
  }

  .json {
    flex: 0 0 42%;
    border-left: var(--hairline);
  }
</style>
