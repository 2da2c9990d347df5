<!-- The `match` and `when` of a subscription or a rule, as a phrase. -->
<script lang="ts">
  import type { Condition } from '#shared/raw/manifest.ts';

  let { match, when }: { match?: string | string[]; when?: Condition } = $props();

  const globs = $derived([match ?? []].flat());
</script>

<span class="muted">
  {#each globs as glob, index (index)}{index ? ', ' : ''}<code>{glob}</code>{:else}every tool{/each}
  {#if when}
    when <code>{when.source}.{when.any}</code> matches <code class="regex">{when.regex}</code>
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

  /* A pattern moves to the next line whole, and breaks only if it is longer than that. */
  .regex {
    display: inline-block;
    word-break: break-all;
  }
</style>
