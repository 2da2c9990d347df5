import { call, on } from '#renderer/api/client.ts';
import { workspace } from '#renderer/state/index.ts';
import { autoLoad } from '#renderer/ui/index.ts';
import { isAge } from '#shared/receipts/time.ts';
import { change, currentAddress, filterIn, NO_FILTER } from './address.ts';
import { widen } from './filters/widen.ts';

export type View = 'timeline' | 'health' | 'conversation';

const REFRESH_EVERY_MS = 500;
/** How often a period such as the last hour moves on while nothing else happens. */
const MOVE_PERIOD_EVERY_MS = 15_000;
/** Browsers ignore changes of address that come as fast as a held arrow key repeats. */
const ADDRESS_DELAY_MS = 150;

/** The state that the parts of the screen share. Make it while a component starts. */
export class Receipts {
  /** Goes up when the stored receipts change. Read it in an `autoLoad` to fetch again. */
  version = $state(0);

  readonly status = autoLoad((signal) => {
    void this.version;
    return call('receipts.status', {}, { signal });
  });

  /** Changes only when the user changes the filter, and not as its period moves on. */
  readonly filterText = $derived.by(() => {
    const { tab, receipt, hook, tool, ...address } = currentAddress();
    const { hooks = [], tools = [] } = this.status.value ?? {};
    const ownHooks = workspace.hooks.flatMap(({ id, aliases }) => [id, ...aliases]);
    const globs = { hook: widen(hook, [...hooks, ...ownHooks]), tool: widen(tool, tools) };
    return JSON.stringify({ ...address, ...globs });
  });
  readonly #periodMoves = $derived([currentAddress().since, currentAddress().until].some(isAge));
  readonly filter = $derived.by(() => {
    if (this.#periodMoves) void this.version;
    return filterIn(JSON.parse(this.filterText));
  });
  readonly isFiltered = $derived(Object.keys(this.filter).length > 0);

  readonly #addressed = $derived(Number(/^\d{1,15}$/.exec(currentAddress().receipt ?? '')));
  /** The key of the receipt in the detail pane. */
  selected = $derived(this.#addressed || undefined);

  readonly view: View = $derived.by(() => {
    const { tab } = currentAddress();
    return tab === 'health' || (tab === 'conversation' && this.selected) ? tab : 'timeline';
  });

  readonly health = autoLoad((signal) => {
    void [this.version, workspace.version];
    return call('receipts.health', { filter: this.filter }, { signal });
  });

  #addressTimer?: number;
  #refreshTimer?: number;
  #refreshedAt = -Infinity;

  constructor() {
    $effect(() => on('receipts.changed', this.refresh));
    $effect(() => {
      if (!this.#periodMoves) return;
      const timer = setInterval(this.refresh, MOVE_PERIOD_EVERY_MS);
      return () => clearInterval(timer);
    });
    $effect(() => () => [this.#addressTimer, this.#refreshTimer].forEach(clearTimeout));
  }

  /** Throttled, so that a fetch can finish before the next one replaces it. */
  readonly refresh = (): void => {
    this.#refreshTimer ??= window.setTimeout(
      () => {
        this.#refreshTimer = undefined;
        this.#refreshedAt = performance.now();
        this.version++;
      },
      Math.max(0, this.#refreshedAt + REFRESH_EVERY_MS - performance.now()),
    );
  };

  readonly select = (key: number | undefined): void => {
    this.selected = key;
    clearTimeout(this.#addressTimer);
    if (key === undefined) change({ receipt: undefined, tab: undefined });
    else this.#addressTimer = window.setTimeout(change, ADDRESS_DELAY_MS, { receipt: `${key}` });
  };

  readonly clearFilter = (): void => change(NO_FILTER);
}
