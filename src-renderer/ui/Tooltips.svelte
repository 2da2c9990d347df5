<!-- The one tooltip of the window, shown for any element with `data-tooltip`. Rows then need none of their own. -->
<script lang="ts">
  const DELAY_MS = 450;
  const GAP = 6;

  let anchor = $state<HTMLElement>();
  let timer: number | undefined;

  function hide() {
    clearTimeout(timer);
    anchor = undefined;
  }

  function showFor({ target, type }: Event) {
    const found = target instanceof Element && target.closest<HTMLElement>('[data-tooltip]');
    if (found === anchor) return;
    hide();
    if (!found || (type === 'focusin' && !found.matches(':focus-visible'))) return;
    timer = window.setTimeout(() => {
      if (found.isConnected) anchor = found;
    }, DELAY_MS);
  }

  function place(tip: HTMLElement) {
    if (!anchor) return;
    const box = anchor.getBoundingClientRect();
    const centred = box.left + (box.width - tip.offsetWidth) / 2;
    const fitsBelow = box.bottom + GAP + tip.offsetHeight < innerHeight;
    tip.style.left = `${Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP))}px`;
    tip.style.top = `${fitsBelow ? box.bottom + GAP : box.top - GAP - tip.offsetHeight}px`;
  }
</script>

<svelte:document
  onpointerover={showFor}
  onfocusin={showFor}
  onfocusout={hide}
  onpointerdown={hide}
  onkeydown={hide}
  onscrollcapture={hide}
/>

{#if anchor?.dataset.tooltip}
  <div role="tooltip" {@attach place}>{anchor.dataset.tooltip}</div>
{/if}

<style>
  div {
    position: fixed;
    z-index: var(--layer-tooltip);
    width: max-content;
    max-width: 360px;
    padding: 3px var(--space-2);
    border-radius: var(--radius-sm);
    background: var(--text);
    color: var(--surface);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
    pointer-events: none;
  }
</style>
