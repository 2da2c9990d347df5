<script lang="ts" generics="Value">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { HTMLSelectAttributes } from 'svelte/elements';
  import { useField } from './field.ts';
  import type { Choice } from './types.ts';

  interface Props extends Omit<HTMLSelectAttributes, 'onchange'> {
    value: Value;
    /** Neighbours with the same `group` are listed under it. */
    options: readonly (Choice<Value> & { group?: string })[];
    mono?: boolean;
    onchange?(value: Value): void;
  }

  let { value = $bindable(), options, mono = false, onchange, ...rest }: Props = $props();

  const field = useField();
  const groups = $derived([...new Set(options.map(({ group }) => group))]);

  function choose(chosen: Value) {
    value = chosen;
    onchange?.(chosen);
  }
</script>

{#snippet members(group?: string)}
  {#each options.filter((option) => option.group === group) as option (option.value)}
    <option value={option.value} disabled={option.disabled}>{option.label}</option>
  {/each}
{/snippet}

<span class="select">
  <select bind:value={() => value, choose} class={['control', { mono }]} {...field()} {...rest}>
    {#each groups as group (group)}
      {#if group}
        <optgroup label={group}>{@render members(group)}</optgroup>
      {:else}
        {@render members(group)}
      {/if}
    {/each}
  </select>
  <ChevronDown size={14} />
</span>

<style>
  .select {
    position: relative;
    display: inline-flex;
    min-width: 0;
  }

  select {
    padding-right: 26px;
    background: var(--surface-raised);
    text-overflow: ellipsis;
    appearance: none;
  }

  .select > :global(svg) {
    position: absolute;
    top: 7px;
    right: 7px;
    color: var(--text-muted);
    pointer-events: none;
  }
</style>
