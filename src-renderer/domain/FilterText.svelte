<!-- The `match` and `when` of a subscription or a rule, as a phrase. -->
<script lang="ts">
  import { formatCount } from '#renderer/ui/index.ts';
  import type { Condition } from '#shared/raw/manifest.ts';

  let { match, when }: { match?: string | string[]; when?: Condition } = $props();

  /** A longer pattern, such as a guard's, would fill the screen. */
  const MAX_UNFOLDED = 120;

  let unfolded = $state(false);

  const globs = $derived([match ?? []].flat());
</script>

<span class="muted">
  {#each globs as glob, index (index)}{index ? ', ' : ''}<code>{glob}</code>{:else}every tool{/each}
  {#if when}
    {const isLong = $derived(when.regex.length > MAX_UNFOLDED)}
    when <code>{when.source}.{when.any}</code> matches
    {#if isLong}
      <button type="button" aria-expanded={unfolded} onclick={() => (unfolded = !unfolded)}>
        a pattern of {formatCount(when.regex.length, 'character')}
      </button>
    {/if}
    {#if unfolded || !isLong}<code class="regex">{when.regex}</code>{/if}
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

  button {
    color: var(--accent);
    cursor: pointer;
  }

  /* A pattern moves to the next line whole, and breaks only if it is longer than that. */
  .regex {
    display: inline-block;
    word-break: break-all;
  }
</style>
