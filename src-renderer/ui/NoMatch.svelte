<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import Button from './Button.svelte';
  import EmptyState from './EmptyState.svelte';

  /** `what` is a plural noun. */
  let { what, onclear }: { what: string; onclear(): void } = $props();
</script>

<EmptyState icon={SearchX} title="No {what} match">
  <Button onclick={onclear}>Clear search</Button>
</EmptyState>
