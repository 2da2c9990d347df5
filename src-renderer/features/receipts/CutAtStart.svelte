<!-- For a hook's ID that may not fit: its end is the name, so its start gives way. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<span class="truncate"><bdi>{@render children()}</bdi></span>

<style>
  span {
    direction: rtl;
  }
</style>
