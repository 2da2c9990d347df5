import { untrack } from 'svelte';

type Anchor = { key: number; index: number };
type Page<Row> = { total: number; rows: Row[]; offset: number; shift?: number };

/** A filtered list of receipts or of calls. */
export interface RowSource<Row> {
  readonly filterText: string;
  readonly version: number;
  readonly selected: number | undefined;
  select(key: number | undefined): void;
  page(query: { offset: number; limit: number; anchor?: Anchor }): Promise<Page<Row>>;
}

export const ROW_HEIGHT = 28;
/** Rows fetched beyond each edge of the view. More are fetched when half of them are used up. */
const MARGIN = 60;

/** The part of the filtered list that is in view, and the rows around it. */
export class Rows<Row extends { key: number } = { key: number }> {
  page = $state.raw<Page<Row>>();
  error = $state.raw<unknown>();
  /** The height of the view, in pixels. */
  height = $state(0);
  /** Rows that arrived above the view since it was last at the top. */
  arrived = $state(0);

  #wantedTop = $state(0);
  #loaded = $state.raw<{ filterText: string; version: number }>();
  #fetching = $state(false);

  readonly total = $derived(this.page?.total ?? 0);
  readonly maxTop = $derived(Math.max(0, this.total * ROW_HEIGHT - this.height));
  /** Pixels from the newest row to the top of the view. */
  readonly top = $derived(Math.min(this.#wantedTop, this.maxTop));
  readonly first = $derived(Math.floor(this.top / ROW_HEIGHT));
  readonly count = $derived(Math.ceil(this.height / ROW_HEIGHT) + 1);

  constructor(readonly source: RowSource<Row>) {
    // One request at a time, so that dragging the scrollbar leaves no queue behind.
    $effect(() => {
      const { filterText, version } = source;
      const isCurrent = this.#loaded?.filterText === filterText && this.#loaded.version === version;
      if (this.#fetching || (isCurrent && (this.error || this.#coversView()))) return;
      untrack(() => void this.#fetch(source));
    });
  }

  at(index: number): Row | undefined {
    return this.page?.rows[index - this.page.offset];
  }

  indexOf(key: number | undefined): number | undefined {
    const index = this.page?.rows.findIndex((row) => row.key === key) ?? -1;
    return index < 0 ? undefined : index + (this.page?.offset ?? 0);
  }

  scrollTo(top: number): void {
    this.#wantedTop = Math.max(0, Math.min(top, this.maxTop));
    if (this.#wantedTop === 0) this.arrived = 0;
  }

  reveal(index: number): void {
    const top = index * ROW_HEIGHT;
    this.scrollTo(Math.min(top, Math.max(this.top, top + ROW_HEIGHT - this.height)));
  }

  #coversView(): boolean {
    const start = Math.max(0, this.first - MARGIN / 2);
    const end = Math.min(this.total, this.first + this.count + MARGIN / 2);
    return start >= end || Boolean(this.at(start) && this.at(end - 1));
  }

  /** The row to hold in place. At the top there is none, so new rows come into view. */
  #anchor(): Anchor | undefined {
    if (this.top === 0) return undefined;
    const index = this.at(this.first) ? this.first : (this.page?.offset ?? 0);
    const key = this.at(index)?.key;
    return key === undefined ? undefined : { key, index };
  }

  async #fetch({ filterText, version }: RowSource<Row>): Promise<void> {
    this.#fetching = true;
    try {
      if (this.#loaded?.filterText === filterText) await this.#continue();
      else await this.#start();
      this.error = undefined;
    } catch (error) {
      this.error = error;
    }
    this.#loaded = { filterText, version };
    this.#fetching = false;
  }

  /** A new list opens at the selected row if it has it, and else at the newest. */
  async #start(): Promise<void> {
    const key = this.source.selected;
    const anchor = key === undefined ? undefined : { key, index: MARGIN };
    const limit = this.count + 2 * MARGIN;
    this.page = await this.source.page({ offset: 0, limit, anchor });
    const rowsAbove = Math.max(4, Math.floor(this.count / 2));
    this.arrived = 0;
    this.scrollTo(((this.indexOf(key) ?? 0) - rowsAbove) * ROW_HEIGHT);
  }

  async #continue(): Promise<void> {
    const offset = Math.max(0, this.first - MARGIN);
    const limit = this.count + 2 * MARGIN;
    const page = await this.source.page({ offset, limit, anchor: this.#anchor() });
    const { top } = this;
    this.page = page;
    if (!page.shift || top === 0) return;
    this.arrived += Math.max(0, page.shift);
    this.scrollTo(top + page.shift * ROW_HEIGHT);
  }
}
