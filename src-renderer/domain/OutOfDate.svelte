<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import { Banner } from '#renderer/ui/index.ts';

  let { flush }: { flush?: boolean } = $props();
</script>

<Banner tone="warning" icon={History} title="Out of date." {flush}>
  What was tested has changed since this run. Run it again.
</Banner>
