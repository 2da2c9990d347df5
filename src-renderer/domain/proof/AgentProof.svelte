<!-- The cases of an agent's whole chain, which are what notice a detached guard. -->
<script lang="ts">
  import { proofOf } from './proofs.svelte.ts';
  import ProofStatus from './ProofStatus.svelte';
  import RequireButton from './RequireButton.svelte';

  let { agent }: { agent: string } = $props();

  const proof = $derived(proofOf({ agent }));
</script>

{#if proof}
  <div class="cluster small" role="group" aria-label="The agent’s own cases">
    {#if proof.cases > 0 || proof.problem}
      <span class="muted">Whole chain</span>
      <span class="grow"><ProofStatus subject={{ agent }} /></span>
    {:else}
      <span class="muted grow">No test would notice if a guard were detached.</span>
    {/if}
    <RequireButton {agent} size="sm" />
  </div>
{/if}

<style>
  div {
    flex-wrap: wrap;
  }
</style>
