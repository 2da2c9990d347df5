<script lang="ts">
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import { Status } from '#renderer/ui/index.ts';
  import type { CaseResult } from '#shared/cases/case.ts';

  let { result, compact }: { result?: CaseResult; compact?: boolean } = $props();
</script>

{#if result}
  <Status
    tone={result.passed ? 'success' : 'danger'}
    label={result.passed ? 'passed' : 'failed'}
    {compact}
  />
{:else}
  <Status tone="neutral" icon={CircleDashed} label="not run" {compact} />
{/if}
