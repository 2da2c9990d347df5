/** For a list that replaces the one which had the focus, so that the keyboard keeps its place. */
export function takeLostFocus(list: HTMLElement): void {
  if (document.activeElement === document.body) list.focus({ preventScroll: true });
}
