<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import Failure from './Failure.svelte';
  import type { Load } from './load.svelte.ts';
  import Loading from './Loading.svelte';

  interface Props {
    load: Load<Value>;
    /** What is loading, as in "the hooks". */
    what: string;
    children: Snippet<[Value]>;
  }

  let { load, what, children }: Props = $props();
</script>

{#if load.error}
  <Failure title="Could not load {what}" error={load.error} onretry={load.refresh} />
{:else if load.value === undefined}
  <Loading label="Loading {what}…" />
{:else}
  {@render children(load.value)}
{/if}
