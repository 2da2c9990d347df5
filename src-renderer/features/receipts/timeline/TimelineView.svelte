<script lang="ts">
  import { Failure, Loading } from '#renderer/ui/index.ts';
  import { visit } from '../address.ts';
  import NoneMatch from '../filters/NoneMatch.svelte';
  import RowList from '../list/RowList.svelte';
  import { Rows } from '../list/rows.svelte.ts';
  import type { Receipts } from '../receipts.svelte.ts';
  import { useRiskRan } from '../risky-receipts.svelte.ts';
  import Histogram from './Histogram.svelte';
  import ReceiptCells from './ReceiptCells.svelte';

  let { receipts }: { receipts: Receipts } = $props();

  // svelte-ignore state_referenced_locally (a screen has one controller)
  const rows = new Rows(receipts);

  const riskRan = useRiskRan(() => rows.page?.rows ?? []);

  const openConversation = () => visit({ tab: 'conversation', receipt: `${receipts.selected}` });
</script>

<Histogram {receipts} />
{#if rows.error}
  <Failure title="Could not load the receipts" error={rows.error} onretry={receipts.refresh} />
{:else if !rows.page}
  <Loading />
{:else if rows.total === 0}
  <NoneMatch onclear={receipts.clearFilter} />
{:else}
  <RowList {rows} label="Receipts" noun="receipt" onopen={openConversation}>
    {#snippet cells(row)}<ReceiptCells {row} riskRan={row && riskRan(row)} />{/snippet}
  </RowList>
{/if}
