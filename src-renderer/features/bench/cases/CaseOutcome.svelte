<script lang="ts">
  import { Banner } from '#renderer/ui/index.ts';
  import type { CaseResult } from '#shared/cases/case.ts';
  import TraceView from '../trace/TraceView.svelte';

  let { result }: { result: CaseResult } = $props();
</script>

{#if !result.passed}
  <Banner tone="danger">
    {#each result.failures as failure, index (index)}<p>{failure}</p>{/each}
  </Banner>
{/if}
{#if result.trace}<TraceView trace={result.trace} />{/if}
