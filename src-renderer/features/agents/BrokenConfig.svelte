<script lang="ts">
  import FileX from '@lucide/svelte/icons/file-x';
  import { chooseConfig } from '#renderer/state/config-actions.svelte.ts';
  import { workspace } from '#renderer/state/index.ts';
  import { Button, copyText, EmptyState } from '#renderer/ui/index.ts';

  let { message }: { message: string } = $props();
</script>

<EmptyState icon={FileX} tone="danger" title="The config cannot be read" description={message}>
  <p class="muted">
    Hookbench has left the file as it is. Repair it in your editor and this screen will follow.
  </p>
  <Button variant="primary" onclick={() => copyText(workspace.info.value?.configPath ?? '')}>
    Copy its path
  </Button>
  <Button onclick={chooseConfig}>Open another config…</Button>
</EmptyState>

<style>
  p {
    width: 100%;
    margin-bottom: var(--space-2);
  }
</style>
