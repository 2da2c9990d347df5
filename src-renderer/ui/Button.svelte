<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Glyph from './Glyph.svelte';
  import Spinner from './Spinner.svelte';
  import type { Icon } from './types.ts';

  interface Props extends HTMLButtonAttributes {
    variant?: 'default' | 'primary' | 'ghost' | 'danger';
    size?: 'md' | 'sm';
    icon?: Icon;
    /** Shows a spinner and ignores clicks, but keeps the focus. */
    busy?: boolean;
    /** Takes both clicks of a double click, for a step that people repeat quickly. */
    stepper?: boolean;
    /** Makes it a link that looks like a button. */
    href?: string;
  }

  let {
    variant = 'default',
    size = 'md',
    icon,
    busy = false,
    stepper = false,
    href,
    onclick,
    children,
    class: className,
    ...rest
  }: Props = $props();
</script>

<svelte:element
  this={href ? 'a' : 'button'}
  type={href ? undefined : 'button'}
  {href}
  class={['button', variant, size, !children && 'square', className]}
  data-stepper={stepper || undefined}
  aria-busy={busy || undefined}
  {...{ ...rest, onclick: busy ? (event: Event) => event.preventDefault() : onclick }}
>
  {#if busy}<Spinner />{:else if icon}<Glyph {icon} />{/if}
  {@render children?.()}
</svelte:element>

<style>
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--row);
    padding: 0 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface-raised);
    color: var(--text);
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
    cursor: default;
    user-select: none;
  }

  .sm {
    gap: var(--space-1);
    height: 24px;
    padding: 0 var(--space-2);
    font-size: var(--text-sm);
  }

  .square {
    aspect-ratio: 1;
    padding: 0;
  }

  .ghost {
    border-color: transparent;
    background: none;
  }

  .ghost.square:not(:hover) {
    color: var(--text-muted);
  }

  .danger {
    color: var(--danger);
  }

  .button:hover:not(:disabled, .primary) {
    background-image: linear-gradient(var(--surface-hover) 0 0);
  }

  .button:is(:active, [aria-expanded='true'], [aria-pressed='true']):not(:disabled, .primary) {
    background-image: linear-gradient(var(--surface-pressed) 0 0);
  }

  .primary {
    border-color: transparent;
    outline-offset: 1px;
    background: var(--accent-solid);
    color: var(--text-on-accent);
  }

  .primary:hover:not(:disabled) {
    background: var(--accent-solid-hover);
  }

  .button:disabled {
    opacity: 0.45;
  }
</style>
