<script lang="ts">
  import Glyph from './Glyph.svelte';
  import { TONE_ICONS } from './tones.ts';
  import type { Icon, Tone } from './types.ts';

  interface Props {
    tone: Tone;
    label: string;
    icon?: Icon;
    /** Moves the word into a tooltip, where a row has no room for it. */
    compact?: boolean;
  }

  let { tone, label, icon, compact = false }: Props = $props();
</script>

<span class="status" data-tone={tone} data-tooltip={compact ? label : undefined}>
  <Glyph icon={icon ?? TONE_ICONS[tone]} />
  <span class={compact ? 'visually-hidden' : 'word'}>{label}</span>
</span>

<style>
  .status {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 5px;
    color: var(--tone);
    vertical-align: top;
    white-space: nowrap;
  }

  /* Many labels are shared with the command line, which writes them in lower case. */
  .word::first-letter {
    text-transform: uppercase;
  }

  /* Success is quiet, so that denials and errors stand out. */
  [data-tone='success'] .word {
    color: var(--text-muted);
  }
</style>
