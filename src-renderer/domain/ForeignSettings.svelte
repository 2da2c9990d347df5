<!-- Shown while the open file is another agent's settings, in place of the config's error. -->
<script lang="ts">
  import Languages from '@lucide/svelte/icons/languages';
  import { openConfig } from '#renderer/state/config-actions.svelte.ts';
  import { links, router, workspace } from '#renderer/state/index.ts';
  import { Banner, Button, EmptyState } from '#renderer/ui/index.ts';

  let { flush = false }: { flush?: boolean } = $props();

  const ADVICE = 'This is not a Raw config, but its hooks can be translated for Raw.';
  const found = $derived(workspace.config.error?.details as { path: string; agent: string });
  const title = $derived(`These are the settings of ${found.agent}`);

  /** The hooks need a Raw config to go beside. */
  async function startImport(): Promise<void> {
    const { path } = found;
    await openConfig();
    await workspace.refresh();
    router.go(links.translate(path));
  }
</script>

{#snippet actions()}
  <Button variant="primary" size={flush ? 'sm' : 'md'} onclick={startImport}>
    Import its hooks…
  </Button>
{/snippet}

{#if flush}
  <Banner {title} {actions} flush>{ADVICE}</Banner>
{:else}
  <EmptyState icon={Languages} {title} description={ADVICE}>{@render actions()}</EmptyState>
{/if}
