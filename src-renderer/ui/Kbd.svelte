<script lang="ts">
  import { shortcutLabel } from './shortcuts.ts';

  let { shortcut }: { shortcut: string } = $props();
</script>

<kbd>{shortcutLabel(shortcut)}</kbd>

<style>
  kbd {
    flex: none;
    padding: 0 var(--space-1);
    border: var(--hairline);
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font: var(--text-xs) / 16px var(--font-ui);
    white-space: nowrap;
  }
</style>
