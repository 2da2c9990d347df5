<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import Repeat from '@lucide/svelte/icons/repeat';
  import { Status } from '#renderer/ui/index.ts';
  import { outcomeLabel, type Outcome } from '#shared/hooks/receipt.ts';
  import { canKeepGoing } from '#shared/raw/events.ts';

  interface Props {
    outcome: Outcome;
    event: string;
    compact?: boolean;
  }

  let { outcome, event, compact }: Props = $props();

  const label = $derived(outcomeLabel({ event, outcome }));
</script>

{#if outcome !== 'denied'}
  <Status tone={outcome === 'error' ? 'danger' : 'success'} {label} {compact} />
{:else if canKeepGoing(event)}
  <Status tone="info" icon={Repeat} {label} {compact} />
{:else}
  <Status tone="warning" icon={Ban} {label} {compact} />
{/if}
