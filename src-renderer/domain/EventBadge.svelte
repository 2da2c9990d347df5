<script lang="ts">
  import Shield from '@lucide/svelte/icons/shield';
  import { Badge } from '#renderer/ui/index.ts';
  import { eventRules, isGate } from '#shared/raw/events.ts';

  let { event }: { event: string } = $props();

  const gate = $derived(isGate(event));
  const summary = $derived(eventRules(event)?.summary ?? 'Not an event of Raw');
</script>

<Badge
  tone={gate ? 'info' : 'neutral'}
  icon={gate ? Shield : undefined}
  tooltip={gate ? `${summary}. A gate: it can block.` : summary}
>
  {event}
</Badge>
