<script lang="ts">
  import { call } from '#renderer/api/client.ts';
  import { FindingsList } from '#renderer/domain/index.ts';
  import { workspace } from '#renderer/shell/index.ts';
  import { autoLoad, Banner, Section } from '#renderer/ui/index.ts';
  import type { AgentView } from '#shared/config.ts';
  import { isError } from '#shared/hooks/findings.ts';

  let { agent }: { agent: AgentView } = $props();

  const name = $derived(agent.name);
  const check = autoLoad((signal) => {
    void workspace.version;
    return call('hooks.check', { agent: name }, { signal });
  });
  const findings = $derived(check.value?.findings ?? []);
</script>

{#if check.error}
  <Banner tone="danger" title="This agent could not be checked.">{check.error.message}</Banner>
{:else if findings.length}
  <Section title={findings.some(isError) ? 'Raw will not start this agent' : 'Warnings'}>
    <FindingsList {findings} showHook />
  </Section>
{/if}
