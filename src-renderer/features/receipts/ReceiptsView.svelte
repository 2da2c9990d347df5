<script lang="ts">
  import { Split } from '#renderer/ui/index.ts';
  import ConversationView from './conversation/ConversationView.svelte';
  import ReceiptPane from './detail/ReceiptPane.svelte';
  import HealthView from './health/HealthView.svelte';
  import TimelineView from './timeline/TimelineView.svelte';
  import type { Receipts } from './receipts.svelte.ts';

  let { receipts }: { receipts: Receipts } = $props();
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
