<script lang="ts">
  import { settings, workspace } from '#renderer/state/index.ts';
  import { Button, formatCount, Section, toast } from '#renderer/ui/index.ts';

  const recent = $derived(settings.current.recentConfigs);

  async function clearRecent() {
    const recentConfigs = recent;
    await settings.update({ recentConfigs: [] });
    const action = { label: 'Undo', run: () => settings.update({ recentConfigs }) };
    toast('Cleared the recent configs', { action });
  }
</script>

<Section title="Files">
  <dl class="facts">
    <dt>Open config</dt>
    <dd class="mono">{workspace.shorten(workspace.info.value?.configPath ?? '')}</dd>
    <dt>Hookbench’s own data</dt>
    <dd class="mono">{workspace.shorten(workspace.info.value?.stateDir ?? '')}</dd>
    <dt>Recent configs</dt>
    <dd class="cluster">
      {recent.length ? formatCount(recent.length) : 'None'}
      {#if recent.length}<Button size="sm" onclick={clearRecent}>Clear list</Button>{/if}
    </dd>
  </dl>
</Section>
