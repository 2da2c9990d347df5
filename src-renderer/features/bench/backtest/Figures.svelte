<script lang="ts">
  import { formatCount, formatDuration } from '#renderer/ui/index.ts';
  import { caveats, share, type FilterBacktest } from '#shared/backtest.ts';
  import { addedTime } from './added-time.ts';

  let { result }: { result: FilterBacktest } = $props();

  const time = $derived(addedTime(result));
  const figures = $derived([
    ['Recorded calls', formatCount(result.calls), ''],
    ['Would start a hook', formatCount(result.matched), share(result)],
    ['Time added', time ?? 'Unknown', time ? 'from its receipts' : 'run it once to time it'],
    ['Not replayable', formatCount(result.notReplayable), 'arguments lost'],
  ]);
</script>

<dl class="figures">
  {#each figures as [label, figure, note] (label)}
    <div class="card" data-testid={label}>
      <dt class="small muted">{label}</dt>
      <dd><span class="figure numeric">{figure}</span> <span class="small muted">{note}</span></dd>
    </div>
  {/each}
</dl>
{#each caveats(result) as caveat (caveat)}<p class="small muted">{caveat}</p>{/each}
{#if result.hooks.length > 1}
  <table class="data" aria-label="Time by hook">
    <thead>
      <tr>
        <th>Hook</th><th class="numeric">Starts</th><th class="numeric">Mean</th><th
          class="numeric"
        >
          Adds
        </th>
      </tr>
    </thead>
    <tbody>
      {#each result.hooks as { id, starts, meanMs } (id)}
        <tr>
          <td class="mono">{id}</td>
          <td class="numeric">{formatCount(starts)}</td>
          <td class="numeric">{meanMs === undefined ? 'never run' : formatDuration(meanMs)}</td>
          <td class="numeric">{meanMs === undefined ? '–' : formatDuration(meanMs * starts)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  .figures {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
    gap: var(--space-2);
  }
  .card {
    padding: var(--space-2) var(--space-3);
  }
  .figure {
    margin-right: var(--space-1);
    font-size: var(--text-xl);
    font-weight: 600;
  }
  dd span {
    display: inline-block;
  }
</style>
