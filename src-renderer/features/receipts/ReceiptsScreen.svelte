<script lang="ts">
  import { Banner, Loaded, Split } from '#renderer/ui/index.ts';
  import ConversationView from './conversation/ConversationView.svelte';
  import ReceiptPane from './detail/ReceiptPane.svelte';
  import FilterBar from './filters/FilterBar.svelte';
  import HealthView from './health/HealthView.svelte';
  import { Receipts } from './receipts.svelte.ts';
  import ReceiptsHeader from './ReceiptsHeader.svelte';
  import TimelineView from './timeline/TimelineView.svelte';
  import NoReceipts from './transfer/NoReceipts.svelte';
  import { transfer } from './transfer/transfer.svelte.ts';
  import TransferBanner from './transfer/TransferBanner.svelte';

  const receipts = new Receipts();

  $effect(() => {
    if (transfer.running?.progress) receipts.refresh();
  });
</script>

{#snippet main()}
  {#if receipts.view === 'conversation'}
    <ConversationView {receipts} />
  {:else}
    <TimelineView {receipts} />
  {/if}
{/snippet}

{#snippet detail()}
  <ReceiptPane {receipts} />
{/snippet}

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
      {#if receipts.view === 'health'}
        <HealthView {receipts} />
      {:else}
        <Split
          name="receipts"
          size={64}
          min={40}
          first={main}
          second={receipts.selected ? detail : undefined}
        />
      {/if}
    {/if}
  {/snippet}
</Loaded>
