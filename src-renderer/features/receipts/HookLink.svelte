<!-- Receipts outlive hooks, and may come from another config or machine. -->
<script lang="ts">
  import { links, workspace } from '#renderer/state/index.ts';

  interface Props {
    id: string;
    /** The open config's ID for it, if it is not another config's hook. */
    ownId: string | undefined;
  }

  let { id, ownId }: Props = $props();

  const hook = $derived(ownId === undefined ? undefined : workspace.hook(ownId));
</script>

{#if hook}
  <a class="mono" href={links.hook(hook.id)}>{id}</a>
{:else}
  <span class="mono" data-tooltip="Not among the hooks of the open config">{id}</span>
{/if}
