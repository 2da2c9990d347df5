<script lang="ts">
  interface Props {
    label: string;
    done?: number;
    /** Without it, the bar shows only that work goes on. */
    total?: number;
  }

  let { label, done = 0, total }: Props = $props();

  const percent = $derived(total ? Math.min(100, Math.round((done / total) * 100)) : undefined);
</script>

<div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
  {#if percent === undefined}
    <div class="bar endless"></div>
  {:else}
    <div class="bar" style:width="{percent}%"></div>
  {/if}
</div>

<style>
  .track {
    width: 100%;
    min-width: 48px;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--surface-pressed);
  }

  .bar {
    height: 100%;
    border-radius: inherit;
    background: var(--accent-solid);
    transition: width 150ms;
  }

  .endless {
    width: 30%;
    animation: sweep 1.2s ease-in-out infinite;
  }

  @keyframes sweep {
    from {
      translate: -100%;
    }

    to {
      translate: 340%;
    }
  }
</style>
