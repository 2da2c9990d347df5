<!-- Says when the text of an editor cannot be stored, and offers to copy it. -->
<script lang="ts">
  import type { BenchDrafts } from '#renderer/domain/bench-drafts.svelte.ts';
  import { Banner, Button, copyText } from '#renderer/ui/index.ts';

  let { drafts, text }: { drafts: BenchDrafts; text: string } = $props();
</script>

{#if drafts.problem}
  <Banner tone="warning" title="What you type here will not outlast this window." flush>
    {drafts.problem}
    {#snippet actions()}<Button size="sm" onclick={() => copyText(text)}>Copy</Button>{/snippet}
  </Banner>
{/if}
