<script lang="ts">
  import { Failure, Loading } from '#renderer/ui/index.ts';
  import NoneMatch from '../filters/NoneMatch.svelte';
  import type { Receipts } from '../receipts.svelte.ts';
  import Histogram from './Histogram.svelte';
  import ReceiptList from './ReceiptList.svelte';
  import { Rows } from './rows.svelte.ts';

  let { receipts }: { receipts: Receipts } = $props();

  // svelte-ignore state_referenced_locally (a screen has one controller)
  const rows = new Rows(receipts);
</script>

<Histogram {receipts} />
{#if rows.error}
  <Failure title="Could not load the receipts" error={rows.error} onretry={receipts.refresh} />
{:else if !rows.page}
  <Loading />
{:else if rows.total === 0}
  <NoneMatch onclear={receipts.clearFilter} />
{:else}
  <ReceiptList {rows} {receipts} />
{/if}
