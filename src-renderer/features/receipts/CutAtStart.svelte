<!-- For a hook's ID that may not fit: it is cut at the start, since the name is at the end. -->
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
