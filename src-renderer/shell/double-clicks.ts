const CONTROL = 'button, a, summary, [role="menuitem"], [role="option"]';

function controlAt({ target }: Event): Element | null {
  return target instanceof Element ? target.closest(CONTROL) : null;
}

function discard(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double click act once. Its first click often changes what is under the pointer, so the
 * second would hit the next row, or Interrupt in place of Run. Only a stepper takes every click.
 * Selecting a word and `dblclick` on a row still work, since neither needs the second `click`.
 */
export function ignoreSecondClicks(): void {
  let first: Element | null = null;
  const isRepeat = ({ detail }: MouseEvent) => detail > 1;
  const isOnFirst = (event: MouseEvent) => first !== null && controlAt(event) === first;

  function discardIfStrayed(event: MouseEvent): void {
    if (first && !isOnFirst(event)) discard(event);
  }

  function onmousedown(event: MouseEvent): void {
    if (isRepeat(event)) discardIfStrayed(event);
    else first = controlAt(event);
  }

  function onclick(event: MouseEvent): void {
    const isStep = isOnFirst(event) && first?.hasAttribute('data-stepper');
    if (isRepeat(event) && !isStep) discard(event);
  }

  addEventListener('mousedown', onmousedown, { capture: true });
  addEventListener('click', onclick, { capture: true });
  addEventListener('dblclick', discardIfStrayed, { capture: true });
}
