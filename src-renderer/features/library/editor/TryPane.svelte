<script lang="ts">
  import { href, links } from '#renderer/state/index.ts';
  import { Failure, Loading } from '#renderer/ui/index.ts';
  import type { OpenHook } from './open-hook.svelte.ts';

  let { open }: { open: OpenHook } = $props();
</script>

<section class="pane" aria-label="Try it">
  <div class="cluster bar small">
    <span class="muted truncate grow">Runs the {open.dirty ? 'draft' : 'saved hook'}</span>
    <a href={links.bench({ hook: open.id, tab: 'cases' })}>Saved cases</a>
    <a href={href('settings', { section: 'secrets' })}>Secrets</a>
  </div>
  {#await import('./TryIt.svelte')}
    <Loading />
  {:then { default: TryIt }}
    <TryIt hook={open.id} draft={open.unsaved} />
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
