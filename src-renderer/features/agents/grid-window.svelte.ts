export const HEAD_WIDTH = 240;
export const CELL_WIDTH = 96;
export const CELL_HEIGHT = 28;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** The indexes in view, one spare on each side, and `current`, which a screen reader is holding. */
function inView(offset: number, extent: number, size: number, count: number, current: number) {
  const first = Math.max(0, Math.floor(offset / size) - 1);
  const last = Math.min(count - 1, Math.ceil((offset + extent) / size));
  const indexes = Array.from({ length: last - first + 1 }, (_, step) => first + step);
  if (current < first) return [current, ...indexes];
  return current > last ? [...indexes, current] : indexes;
}

/** Which part of a large grid is in view, and which cell the keyboard is on. */
export class GridWindow {
  element = $state<HTMLElement>();
  box = $state.raw<DOMRectReadOnly>();
  readonly width = $derived(this.box?.width ?? 0);
  readonly height = $derived(this.box?.height ?? 0);
  #scroll = $state.raw({ left: 0, top: 0 });
  #cursor = $state.raw({ row: 0, column: 0 });

  constructor(private readonly size: () => { rows: number; columns: number }) {}

  get row(): number {
    return clamp(this.#cursor.row, 0, this.size().rows - 1);
  }

  get column(): number {
    return clamp(this.#cursor.column, 0, this.size().columns - 1);
  }

  get rows(): number[] {
    return inView(this.#scroll.top, this.height, CELL_HEIGHT, this.size().rows, this.row);
  }

  get columns(): number[] {
    const extent = Math.max(0, this.width - HEAD_WIDTH);
    return inView(this.#scroll.left, extent, CELL_WIDTH, this.size().columns, this.column);
  }

  scrolled(): void {
    this.#scroll = { left: this.element?.scrollLeft ?? 0, top: this.element?.scrollTop ?? 0 };
  }

  moveTo(row: number, column: number): void {
    this.#cursor = { row, column };
    const top = this.row * CELL_HEIGHT;
    const left = this.column * CELL_WIDTH;
    this.element?.scrollTo(
      clamp(this.#scroll.left, left + HEAD_WIDTH + CELL_WIDTH - this.width, left),
      clamp(this.#scroll.top, top + 2 * CELL_HEIGHT - this.height, top),
    );
  }

  /** False for a key that does not move the cursor. */
  press(key: string): boolean {
    const { row, column } = this;
    const page = Math.floor(this.height / CELL_HEIGHT) - 1;
    const places: Record<string, [number, number]> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
      Home: [row, 0],
      End: [row, Infinity],
    };
    const place = places[key];
    if (place) this.moveTo(...place);
    return place !== undefined;
  }
}
