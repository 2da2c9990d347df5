<script lang="ts">
  import { untrack, type Component } from 'svelte';
  import { Failure, Loading } from '#renderer/ui/index.ts';

  let { load }: { load(): Promise<{ default: Component }> } = $props();

  // Asking again would mount the screen afresh, and lose its state.
  const loading = untrack(() => load());
</script>

<!-- A fault in one screen leaves the rail and the other screens working. -->
<svelte:boundary onerror={(error) => reportError(error)}>
  {#await loading}
    <Loading />
  {:then { default: Shown }}
    <Shown />
  {:catch error}
    <Failure title="This screen could not be loaded" {error} onretry={() => location.reload()} />
  {/await}
  {#snippet failed(error, reset)}
    <Failure title="This screen ran into a problem" {error} onretry={reset} />
  {/snippet}
</svelte:boundary>
