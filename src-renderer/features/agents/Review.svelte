<!-- What a check says about adding hooks to an agent. -->
<script lang="ts">
  import { FindingsList } from '#renderer/domain/index.ts';
  import { Banner, Section, Spinner, Status, type Load } from '#renderer/ui/index.ts';
  import { isError, type Finding } from '#shared/hooks/findings.ts';

  let { agent, check }: { agent: string; check: Load<Finding[]> } = $props();
</script>

{#if check.loading}
  <p class="cluster muted"><Spinner />Checking…</p>
{:else if check.error}
  <Banner tone="danger">{check.error.message}</Banner>
{:else if check.value?.length}
  <Section
    title={check.value.some(isError) ? `This would stop ${agent} from starting` : 'Warnings'}
  >
    <FindingsList findings={check.value} showHook />
  </Section>
{:else}
  <p><Status tone="success" label="Nothing here would stop the agent from starting" /></p>
{/if}
