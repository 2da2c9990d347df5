<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon, Tone } from './types.ts';

  interface Props {
    icon?: Icon;
    tone?: Tone;
    title: string;
    description?: string;
    /** The one next action. */
    children?: Snippet;
  }

  let { icon: Glyph, tone = 'neutral', title, description, children }: Props = $props();
</script>

<div class="empty" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
  {#if Glyph}<span class="icon"><Glyph size={20} strokeWidth={1.75} /></span>{/if}
  <h2>{title}</h2>
  {#if description}<p class="muted">{description}</p>{/if}
  {#if children}<div class="cluster actions">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-1);
    padding: var(--space-6) var(--space-4);
    text-align: center;
    overflow-wrap: anywhere;
  }

  .icon {
    display: grid;
    place-items: center;
    width: 40px;
    height: 40px;
    margin-bottom: var(--space-2);
    border-radius: var(--radius-lg);
    background: var(--tone-tint);
    color: var(--tone);
  }

  h2 {
    font-size: 14px;
  }

  p {
    max-width: 420px;
    text-wrap: pretty;
  }

  .actions {
    flex-wrap: wrap;
    justify-content: center;
    margin-top: var(--space-3);
  }
</style>
