import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';
import type { Rows } from './rows.svelte.ts';

/** Chromium caps an element at 33 million device pixels, which zoom and dense screens multiply. */
const MAX_TRAVEL = 4_000_000;

/** How far the element scrolls. A longer list is mapped onto this. */
export const travelOf = (rows: Rows): number => Math.min(rows.maxTop, MAX_TRAVEL);

/** Keeps an element's scroll position and the list's in step, whichever of them moves. */
export function scrollbar(rows: Rows): Attachment<HTMLElement> {
  return (element) => {
    const scale = $derived(rows.maxTop / travelOf(rows) || 1);
    /** The last position at which both were in step. A scroll event that reports it is ignored. */
    let agreed = { scrollTop: 0, top: 0, scale: 1 };

    $effect(() => {
      const { top } = rows;
      if (top === agreed.top && scale === agreed.scale) return;
      element.scrollTop = top / scale;
      agreed = { scrollTop: element.scrollTop, top, scale };
    });

    function follow() {
      const { scrollTop } = element;
      if (scrollTop === agreed.scrollTop) return;
      const atEnd = scrollTop >= travelOf(rows) - 1;
      rows.scrollTo(atEnd ? rows.maxTop : Math.round(scrollTop * scale));
      agreed = { scrollTop, top: rows.top, scale };
    }
    $effect(() => on(element, 'scroll', follow));

    // Left to the browser, a turn of the wheel would be scaled too, and skip rows.
    function turn(event: WheelEvent) {
      if (event.ctrlKey) return;
      event.preventDefault();
      rows.scrollTo(rows.top + Math.round(event.deltaY));
    }
    const isScaled = $derived(scale > 1);
    $effect(() => (isScaled ? on(element, 'wheel', turn, { passive: false }) : undefined));
  };
}
