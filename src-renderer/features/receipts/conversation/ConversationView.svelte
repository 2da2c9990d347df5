<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '#renderer/api/client.ts';
  import {
    autoLoad,
    Button,
    formatCount,
    formatDateTime,
    formatDuration,
    Loaded,
    PageHeader,
  } from '#renderer/ui/index.ts';
  import { hrefWith, NO_FILTER } from '../address.ts';
  import { takeLostFocus } from '../keep-focus.ts';
  import type { Receipts } from '../receipts.svelte.ts';
  import { useRiskRan } from '../risky-receipts.svelte.ts';
  import Waterfall from './Waterfall.svelte';

  let { receipts }: { receipts: Receipts } = $props();

  /** Stays put while the selection moves within the part that is loaded. */
  let around = $state(untrack(() => receipts.selected ?? 0));
  const load = autoLoad((signal) => {
    void receipts.version;
    return call('receipts.conversation', { around }, { signal });
  });
  const rows = $derived(load.value?.events.flatMap((event) => event.receipts) ?? []);
  const keys = $derived(rows.map(({ key }) => key));
  const riskRan = useRiskRan(() => rows);

  $effect(() => {
    if (receipts.selected && !keys.includes(receipts.selected)) around = receipts.selected;
  });

  function onkeydown(event: KeyboardEvent) {
    const at = keys.indexOf(receipts.selected ?? 0);
    const targets: Record<string, number | undefined> = {
      ArrowDown: keys[at + 1] ?? load.value?.later,
      ArrowUp: keys[at - 1] ?? load.value?.earlier,
      Home: keys[0],
      End: keys.at(-1),
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    receipts.select(target);
  }
</script>

<Loaded {load} what="the conversation">
  {#snippet children({ conversation, events, earlier, later, totalMs, receipts: count })}
    <PageHeader
      level={2}
      title={conversation.title ?? `Conversation of ${formatDateTime(conversation.startedAt)}`}
    >
      <span class="summary muted small numeric">
        {formatCount(count, 'receipt')} · {formatDuration(totalMs)} in hooks
      </span>
      {#snippet actions()}
        <Button
          size="sm"
          href={hrefWith({ ...NO_FILTER, tab: undefined, conversation: conversation.id })}
        >
          Show in timeline
        </Button>
      {/snippet}
    </PageHeader>
    {#if earlier}
      <Button variant="ghost" onclick={() => receipts.select(earlier)}>Earlier events</Button>
    {/if}
    <div
      class="scroll events"
      role="listbox"
      tabindex="0"
      aria-label="Events"
      aria-activedescendant="receipt-{receipts.selected}"
      {onkeydown}
      {@attach takeLostFocus}
    >
      {#each events as event (event.receipts[0]?.key)}
        <Waterfall {event} {riskRan} selected={receipts.selected} onselect={receipts.select} />
      {/each}
    </div>
    {#if later}
      <Button variant="ghost" onclick={() => receipts.select(later)}>Later events</Button>
    {/if}
  {/snippet}
</Loaded>

<style>
  .summary {
    flex: none;
  }

  .events {
    outline: none;
    scroll-padding-block: 30%;
    user-select: none;
  }

  .events:focus-visible :global([aria-selected='true']) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
