<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    value?: string;
    /** Its name for screen readers, and its placeholder unless one is given. */
    label: string;
    element?: HTMLInputElement;
  }

  let { value = $bindable(''), element = $bindable(), label, ...rest }: Props = $props();
</script>

<div class="search">
  <Search size={14} />
  <input
    bind:this={element}
    bind:value
    type="search"
    class="control"
    aria-label={label}
    placeholder={label}
    spellcheck="false"
    autocomplete="off"
    {...rest}
  />
</div>

<style>
  .search {
    position: relative;
    flex: 1 1 auto;
    min-width: 0;
    max-height: var(--row);
  }

  .search > :global(svg) {
    position: absolute;
    top: 7px;
    left: var(--space-2);
    color: var(--text-muted);
    pointer-events: none;
  }

  input {
    padding-left: 28px;
  }
</style>
