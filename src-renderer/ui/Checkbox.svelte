<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends Omit<HTMLInputAttributes, 'onchange'> {
    checked?: boolean;
    label: string;
    hint?: string;
    mono?: boolean;
    onchange?(checked: boolean): void;
  }

  let { checked = $bindable(false), label, hint, mono, onchange, ...rest }: Props = $props();

  const id = $props.id();
</script>

<div class="checkbox">
  <input
    {id}
    type="checkbox"
    bind:checked
    aria-describedby={hint && `${id}-hint`}
    onchange={(event) => onchange?.(event.currentTarget.checked)}
    {...rest}
  />
  <label for={id} class={{ mono }}>{label}</label>
  {#if hint}<p id="{id}-hint" class="small muted">{hint}</p>{/if}
</div>

<style>
  .checkbox {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    column-gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  input {
    width: 14px;
    height: 14px;
    margin: 0;
    outline-offset: 1px;
    accent-color: var(--accent-solid);
  }

  input:disabled + label {
    color: var(--text-muted);
  }

  p {
    grid-column: 2;
  }
</style>
