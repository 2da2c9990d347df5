<!-- One stop on the pipeline's line: its name on the left, and what acts there on the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Glyph, type Icon, type Tone } from '#renderer/ui/index.ts';

  interface Props {
    title: string;
    note: string;
    icon: Icon;
    tone?: Tone;
    /** The address that tries this stage on the bench. */
    href?: string;
    children?: Snippet;
  }

  let { title, note, icon, tone = 'neutral', href, children }: Props = $props();
</script>

<li aria-label={title}>
  <span class="node" data-tone={tone}><Glyph {icon} size={13} /></span>
  <div>
    <h3>
      {#if href}<a {href} data-tooltip="Try this event on the bench">{title}</a>{:else}{title}{/if}
    </h3>
    <p class="small muted">{note}</p>
  </div>
  <div>{@render children?.()}</div>
</li>

<style>
  li {
    position: relative;
    display: grid;
    grid-template-columns: 24px clamp(180px, 30%, 280px) minmax(0, 1fr);
    gap: var(--space-3);
    padding-bottom: var(--space-4);
  }

  li:not(:last-child)::before {
    position: absolute;
    inset: 24px auto 0 11.5px;
    border-left: 1px solid var(--border-strong);
    content: '';
  }

  .node {
    display: grid;
    place-items: center;
    height: 24px;
    border: 1px solid color-mix(in srgb, var(--tone) 35%, transparent);
    border-radius: 50%;
    background: var(--tone-tint);
    color: var(--tone);
  }

  h3 {
    padding-top: 2px;
  }

  a {
    color: inherit;
  }
</style>
