<script lang="ts">
  import Square from '@lucide/svelte/icons/square';
  import { runs } from '#renderer/domain/interruptible.svelte.ts';
  import { IconButton, Spinner } from '#renderer/ui/index.ts';
</script>

{#each runs.inProgress as run (run)}
  <div class="cluster small" role="group" aria-label="Run in progress">
    <Spinner />
    <a class="truncate" href={run.address}>{run.label}</a>
    <IconButton size="sm" icon={Square} label="Interrupt this run" onclick={run.interrupt} />
  </div>
{/each}

<style>
  div {
    min-width: 0;
    gap: 6px;
    padding-left: var(--space-2);
    color: var(--text-muted);
    /* Most runs are over before they could be read. */
    animation: wait 300ms step-end;
  }

  @keyframes wait {
    from {
      visibility: hidden;
    }
    to {
      visibility: visible;
    }
  }
</style>
