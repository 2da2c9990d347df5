<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { call } from '#renderer/api/client.ts';
  import { autoLoad, IconButton, Loaded, PageHeader } from '#renderer/ui/index.ts';
  import CallDetails from './CallDetails.svelte';
  import type { Calls } from './calls.svelte.ts';

  let { calls }: { calls: Calls } = $props();

  const detail = autoLoad((signal) => {
    void calls.version;
    return call('calls.detail', { key: calls.selected ?? 0 }, { signal });
  });
  const tool = $derived(detail.error ? undefined : detail.value?.tool.identity);
</script>

<section class="pane" aria-label="Call">
  <PageHeader level={2} title={tool ?? 'Call'} mono={Boolean(tool)}>
    {#snippet actions()}
      <IconButton icon={X} label="Close call" onclick={() => calls.select(undefined)} />
    {/snippet}
  </PageHeader>
  <Loaded load={detail} what="the call">
    {#snippet children(recorded)}
      <div class="scroll padded"><CallDetails {recorded} /></div>
    {/snippet}
  </Loaded>
</section>
