<script lang="ts">
  import { Banner, Failure, Loaded } from '#renderer/ui/index.ts';
  import FilterBar from './filters/FilterBar.svelte';
  import { Receipts } from './receipts.svelte.ts';
  import ReceiptsHeader from './ReceiptsHeader.svelte';
  import NoReceipts from './transfer/NoReceipts.svelte';
  import { transfer } from './transfer/transfer.svelte.ts';
  import TransferBanner from './transfer/TransferBanner.svelte';

  const receipts = new Receipts();

  $effect(() => {
    if (transfer.running?.progress) receipts.refresh();
  });
</script>

<ReceiptsHeader {receipts} />
<TransferBanner />
<Loaded load={receipts.status} what="the receipts">
  {#snippet children(status)}
    {#if status.raw.problem}
      <Banner flush tone="warning" title="New receipts are not coming in.">
        {status.raw.problem}
      </Banner>
    {/if}
    {#if status.total === 0}
      <NoReceipts {status} />
    {:else}
      {#if receipts.view !== 'conversation'}<FilterBar {receipts} {status} />{/if}
      <!-- Lazily, which also keeps drawing the whole screen from being one long task. -->
      {#await import('./ReceiptsView.svelte') then { default: ReceiptsView }}
        <ReceiptsView {receipts} />
      {:catch error}
        <Failure {error} onretry={() => location.reload()} />
      {/await}
    {/if}
  {/snippet}
</Loaded>
