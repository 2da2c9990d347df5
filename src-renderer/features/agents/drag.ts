import { clamp } from '#renderer/ui/index.ts';

export interface DragHandlers {
  /** `top` is where the row now is, in pixels from the top of its list. */
  move(top: number): void;
  drop(): void;
  cancel(): void;
}

/** A press that moves less than this is a click. */
const SLACK = 3;
/** Within this distance of the pane's edge, the pane scrolls. */
const EDGE = 32;

/**
 * Follows a press on a row until it is released. The row keeps inside its list, so overshooting
 * means "first" or "last", and it drops exactly where the pointer lets go, however fast it moved.
 */
export function dragRow(press: PointerEvent, row: HTMLElement, handlers: DragHandlers): void {
  const list = row.parentElement;
  const pane = row.closest('.scroll');
  if (!list || !pane) return;
  const grip = press.clientY - row.getBoundingClientRect().top;
  const listening = new AbortController();
  let y = press.clientY;
  let started = false;

  const follow = () => {
    const top = y - grip - list.getBoundingClientRect().top;
    handlers.move(clamp(top, 0, list.clientHeight - row.offsetHeight));
  };

  const eachFrame = () => {
    if (!row.isConnected) listening.abort();
    if (listening.signal.aborted) return;
    const { top, bottom } = pane.getBoundingClientRect();
    const beyond = Math.max(0, y - (bottom - EDGE)) - Math.max(0, top + EDGE - y);
    const isAtEnd = beyond > 0 && list.getBoundingClientRect().bottom < bottom - EDGE;
    if (!isAtEnd) pane.scrollTop += beyond / 3;
    follow();
    requestAnimationFrame(eachFrame);
  };

  const finish = (outcome: () => void) => {
    listening.abort();
    if (started) outcome();
  };

  const listen = <Name extends keyof WindowEventMap>(
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ) => addEventListener(name, listener, { capture: true, signal: listening.signal });

  listen('pointermove', ({ clientY }) => {
    y = clientY;
    if (started || Math.abs(y - press.clientY) < SLACK) return;
    started = true;
    eachFrame();
  });
  listen('pointerup', ({ clientY }) => {
    y = clientY;
    if (started) follow();
    finish(handlers.drop);
  });
  listen('pointercancel', () => finish(handlers.cancel));
  listen('keydown', (event) => {
    event.stopPropagation();
    if (event.key === 'Escape') finish(handlers.cancel);
  });
}
