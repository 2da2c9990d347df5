<script lang="ts">
  import type { Snippet } from 'svelte';
  import { provideField } from './field.ts';
  import { TONE_ICONS } from './tones.ts';

  interface Props {
    label: string;
    hint?: string;
    error?: string;
    warning?: string;
    /** Beside the error or warning, such as a button that fixes it. */
    fix?: Snippet;
    /** One control of the kit, which picks up the label by itself. */
    children: Snippet;
  }

  let { label, hint, error, warning, fix, children }: Props = $props();

  const id = $props.id();
  const problem = $derived(error || warning);
  const tone = $derived(error ? 'danger' : 'warning');
  const Glyph = $derived(TONE_ICONS[tone]);

  provideField(() => ({
    id,
    'aria-describedby': problem || hint ? `${id}-note` : undefined,
    'aria-invalid': error ? true : undefined,
  }));
</script>

<div class="field">
  <label for={id}>{label}</label>
  {@render children()}
  {#if problem}
    <div class="problem small" data-tone={tone}>
      <Glyph size={13} />
      <span id="{id}-note" class="grow" role="alert">{problem}</span>
      {@render fix?.()}
    </div>
  {:else if hint}
    <p id="{id}-note" class="small muted">{hint}</p>
  {/if}
</div>

<style>
  .field {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    min-width: 0;
  }

  label {
    font-size: var(--text-sm);
    font-weight: 500;
  }

  .problem {
    display: flex;
    gap: 6px;
    color: var(--tone);
    overflow-wrap: anywhere;
  }

  .problem > :global(svg) {
    margin-top: 2px;
  }
</style>
