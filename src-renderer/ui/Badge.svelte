<script lang="ts">
  import type { Snippet } from 'svelte';
  import Glyph from './Glyph.svelte';
  import type { Icon, Tone } from './types.ts';

  interface Props {
    tone?: Tone;
    icon?: Icon;
    mono?: boolean;
    tooltip?: string;
    children: Snippet;
  }

  let { tone = 'neutral', icon, mono, tooltip, children }: Props = $props();
</script>

<span class={['badge', { mono }]} data-tone={tone} data-tooltip={tooltip}>
  {#if icon}<Glyph {icon} size={11} />{/if}
  {@render children()}
</span>

<style>
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: 18px;
    padding: 0 6px;
    border-radius: var(--radius-sm);
    background: var(--tone-tint);
    color: var(--tone);
    font-size: var(--text-xs);
    font-weight: 500;
    white-space: nowrap;
  }
</style>
