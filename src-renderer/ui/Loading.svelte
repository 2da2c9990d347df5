<script lang="ts">
  import Spinner from './Spinner.svelte';

  let { label = 'Loading…' }: { label?: string } = $props();
</script>

<div class="loading cluster muted" role="status"><Spinner />{label}</div>

<style>
  .loading {
    flex: 1;
    justify-content: center;
    padding: var(--space-6);
    /* A quick load shows nothing, rather than a flash. */
    animation: appear 0s 200ms backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
