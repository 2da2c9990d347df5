<script lang="ts">
  import Shield from '@lucide/svelte/icons/shield';
  import { Badge } from '#renderer/ui/index.ts';
  import { EVENT_SUMMARIES, isGate, isHookEvent } from '#shared/raw/events.ts';

  let { event }: { event: string } = $props();

  const gate = $derived(isGate(event));
  const summary = $derived(isHookEvent(event) ? EVENT_SUMMARIES[event] : 'Not an event of Raw');
</script>

<Badge
  tone={gate ? 'info' : 'neutral'}
  icon={gate ? Shield : undefined}
  tooltip={gate ? `${summary}. A gate: it can block.` : summary}
>
  {event}
</Badge>
