<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Ban from '@lucide/svelte/icons/ban';
  import { Status } from '#renderer/ui/index.ts';
  import type { Verdict } from '#shared/hooks/trace.ts';

  let { verdict }: { verdict: Verdict } = $props();

  const LOOKS = {
    continue: { tone: 'success', label: 'Continues' },
    ask: { tone: 'info', label: 'Asks for approval', icon: CircleQuestionMark },
    deny: { tone: 'warning', label: 'Denied', icon: Ban },
    error: { tone: 'danger', label: 'Blocked by an error' },
  } as const;
</script>

<Status {...LOOKS[verdict]} />
