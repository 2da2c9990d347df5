<!-- The `match` and `when` of a subscription or a rule, as a phrase. -->
<script lang="ts">
  import type { Condition } from '#shared/hooks/manifest.ts';

  let { match, when }: { match?: string; when?: Condition } = $props();
</script>

<span class="muted">
  {#if match}<code>{match}</code>{:else}every tool{/if}
  {#if when}
    when <code>{when.source}.{when.any}</code> matches <code>{when.regex}</code>
  {/if}
</span>

<style>
  span {
    overflow-wrap: anywhere;
  }

  code {
    color: var(--text);
    white-space: pre-wrap;
  }
</style>
