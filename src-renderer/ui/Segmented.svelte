<script lang="ts" generics="Value">
  import type { Choice } from './types.ts';

  interface Props {
    label: string;
    value: Value;
    options: readonly Choice<Value>[];
    onchange?(value: Value): void;
  }

  let { label, value = $bindable(), options, onchange }: Props = $props();

  const name = $props.id();

  function choose(chosen: Value) {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<div class="segmented" role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label>
      <input
        type="radio"
        {name}
        checked={option.value === value}
        disabled={option.disabled}
        onchange={() => choose(option.value)}
      />
      {#if option.icon}<option.icon size={13} />{/if}
      {option.label}
      {#if option.count !== undefined}<span class="muted numeric">{option.count}</span>{/if}
    </label>
  {/each}
</div>

<style>
  .segmented {
    display: inline-flex;
    flex: none;
    width: fit-content;
    height: var(--row);
    padding: 2px;
    border-radius: var(--radius);
    background: var(--surface-pressed);
  }

  label {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 0 10px;
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
  }

  label:has(:checked) {
    background: var(--surface-raised);
    box-shadow: 0 0 0 1px var(--border-strong);
    color: var(--text);
  }

  label:has(:disabled) {
    opacity: 0.45;
  }
</style>
