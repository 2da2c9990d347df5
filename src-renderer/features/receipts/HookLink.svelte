<!-- Receipts outlive hooks, and may come from another config or machine. -->
<script lang="ts">
  import { links, workspace } from '#renderer/state/index.ts';

  let { id }: { id: string } = $props();

  const hook = $derived(workspace.hook(id));
</script>

{#if hook}
  <a class="mono" href={links.hook(hook.id)}>{id}</a>
{:else}
  <span class="mono" data-tooltip="Not among the hooks of the open config">{id}</span>
{/if}
