<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { formatCount } from './format.ts';
  import IconButton from './IconButton.svelte';
  import { copyText } from './notices.svelte.ts';

  interface Props {
    text: string;
    /** Its name for screen readers. */
    label: string;
    /** Shown when there is no text. */
    empty?: string;
    maxHeight?: number;
  }

  let { text, label, empty = 'Empty', maxHeight = 280 }: Props = $props();

  // Laying out a megabyte of text would freeze the window.
  const MAX_SHOWN = 20_000;
</script>

<div class="block">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <pre
    role="group"
    aria-label={label}
    tabindex="0"
    class={{ muted: !text }}
    style:max-height="{maxHeight}px">{text.slice(0, MAX_SHOWN) || empty}</pre>
  {#if text.length > MAX_SHOWN}
    <p class="small muted">
      {formatCount(text.length - MAX_SHOWN, 'more character')} not shown. Copy to get everything.
    </p>
  {/if}
  {#if text}
    <span class="copy">
      <IconButton icon={Copy} label="Copy {label}" size="sm" onclick={() => copyText(text)} />
    </span>
  {/if}
</div>

<style>
  .block {
    position: relative;
    min-width: 0;
    border: var(--hairline);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  pre {
    padding: 7px var(--space-6) 7px 10px;
    overflow: auto;
    border-radius: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 2;
  }

  p {
    padding: var(--space-1) 10px;
    border-top: var(--hairline);
  }

  .copy {
    position: absolute;
    top: var(--space-1);
    right: var(--space-1);
  }

  .block:not(:hover, :focus-within) .copy {
    opacity: 0;
  }
</style>
