<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { call } from '#renderer/api/client.ts';
  import { autoLoad, IconButton, Loaded, PageHeader } from '#renderer/ui/index.ts';
  import type { Receipts } from '../receipts.svelte.ts';
  import ReceiptDetails from './ReceiptDetails.svelte';

  let { receipts }: { receipts: Receipts } = $props();

  const detail = autoLoad(async (signal) => {
    // A call's result can arrive after its receipt.
    void receipts.version;
    const receipt = await call('receipts.detail', { key: receipts.selected ?? 0 }, { signal });
    const key = receipt.callKey;
    const recorded =
      key === undefined ? undefined : await call('calls.detail', { key }, { signal });
    return { receipt, recorded };
  });
  const hook = $derived(detail.error ? undefined : detail.value?.receipt.id);
</script>

<section class="pane" aria-label="Receipt">
  <PageHeader level={2} title={hook ?? 'Receipt'} mono={Boolean(hook)}>
    {#snippet actions()}
      <IconButton icon={X} label="Close receipt" onclick={() => receipts.select(undefined)} />
    {/snippet}
  </PageHeader>
  <Loaded load={detail} what="the receipt">
    {#snippet children({ receipt, recorded })}
      <div class="scroll padded"><ReceiptDetails {receipt} {recorded} /></div>
    {/snippet}
  </Loaded>
</section>
