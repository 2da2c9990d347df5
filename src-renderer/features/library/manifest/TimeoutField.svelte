<script lang="ts">
  import { Select, TextInput } from '#renderer/ui/index.ts';
  import { DEFAULT_TIMEOUT_MS } from '#shared/raw/manifest.ts';
  import type { ManifestDocument } from './manifest-document.ts';
  import ManifestField from './ManifestField.svelte';

  let { manifest }: { manifest: ManifestDocument } = $props();

  const UNITS = [
    { value: 1, label: 'milliseconds' },
    { value: 1000, label: 'seconds' },
    { value: 60_000, label: 'minutes' },
  ];

  const stored = $derived(manifest.at('timeout_ms'));
  const ms = $derived(typeof stored === 'number' ? stored : undefined);
  /** The unit holds still while the user types, and is chosen afresh when the JSON changes. */
  let entered = $state.raw<{ ms?: number; unit: number }>();
  const fittingUnit = $derived((ms ?? 0) % 1000 === 0 ? 1000 : 1);
  const unit = $derived(entered && entered.ms === ms ? entered.unit : fittingUnit);
  const amount = $derived(ms === undefined ? undefined : ms / unit);

  function enter(count: number | null | undefined, unit: number): void {
    entered = { ms: typeof count === 'number' ? Math.round(count * unit) : undefined, unit };
    manifest.set(['timeout_ms'], entered.ms);
  }
</script>

<ManifestField
  {manifest}
  paths={[['timeout_ms']]}
  label="Timeout"
  hint="Up to 10 minutes. A gate that runs out of time blocks the action."
>
  <div class="timeout">
    <TextInput
      type="number"
      min="0"
      step="any"
      placeholder={String(DEFAULT_TIMEOUT_MS / unit)}
      bind:value={() => amount, (count) => enter(count, unit)}
    />
    <Select
      id={undefined}
      aria-label="Timeout unit"
      options={UNITS}
      bind:value={() => unit, (chosen) => enter(amount, chosen)}
    />
  </div>
</ManifestField>

<style>
  .timeout {
    display: grid;
    grid-template-columns: 100px 132px;
    gap: var(--space-1);
  }
</style>
