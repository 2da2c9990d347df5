<script lang="ts">
  import { href } from '#renderer/state/index.ts';
  import { Failure, Loading, Segmented } from '#renderer/ui/index.ts';
  import type { OpenHook } from './open-hook.svelte.ts';

  let { open }: { open: OpenHook } = $props();

  const VIEWS = [
    { value: 'event', label: 'Event' },
    { value: 'cases', label: 'Cases' },
  ] as const;
</script>

<section class="pane" aria-label="Try it">
  <div class="cluster bar small">
    <Segmented label="What to run" options={VIEWS} bind:value={open.tryView} />
    <span class="muted truncate grow">Runs the {open.dirty ? 'draft' : 'saved hook'}</span>
    <a href={href('settings', { section: 'secrets' })}>Secrets</a>
  </div>
  {#await Promise.all([import('./TryIt.svelte'), import('./HookCases.svelte')])}
    <Loading />
  {:then [{ default: TryIt }, { default: HookCases }]}
    {#if open.tryView === 'event'}
      <TryIt {open} />
    {:else}
      <HookCases {open} />
    {/if}
  {:catch error}
    <Failure title="The bench could not be loaded" {error} onretry={() => location.reload()} />
  {/await}
</section>

<style>
  .bar {
    flex: none;
    gap: var(--space-3);
    height: 34px;
    padding: 0 var(--space-4);
    border-bottom: var(--hairline);
  }
</style>
