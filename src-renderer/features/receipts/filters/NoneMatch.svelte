<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import { Button, EmptyState } from '#renderer/ui/index.ts';

  let { what = 'receipts', onclear }: { what?: string; onclear(): void } = $props();
</script>

<EmptyState icon={SearchX} title="No {what} match">
  <Button onclick={onclear}>Clear filters</Button>
</EmptyState>
