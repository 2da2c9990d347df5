import { href, parseHref, type RouteParams, type Screen } from './routes.ts';

class Router {
  #hash = $state(location.hash);
  readonly #route = $derived(parseHref(this.#hash));
  #lastVisited = $state<Record<string, string>>({});

  constructor() {
    addEventListener('hashchange', () => this.#sync());
  }

  /** The name in the address, which may be no screen's. */
  get screen(): string {
    return this.#route.screen;
  }

  /** What the address says to `screen`; nothing while another one is shown. */
  params<S extends Screen>(screen: S): RouteParams[S] {
    return (this.screen === screen ? this.#route.params : {}) as RouteParams[S];
  }

  go(address: string, { replace = false } = {}): void {
    if (address === location.hash) return;
    history[replace ? 'replaceState' : 'pushState'](null, '', address);
    this.#sync();
  }

  /** Changes some of the shown screen's parameters in place; `undefined` removes one. */
  update<S extends Screen>(screen: S, changes: RouteParams[S]): void {
    if (this.screen !== screen) return;
    this.go(href(screen, { ...this.params(screen), ...changes }), { replace: true });
  }

  /** Where the user left a screen. */
  resume(screen: Screen): string {
    return this.screen === screen ? this.#hash : (this.#lastVisited[screen] ?? href(screen));
  }

  /** For when another config is opened, since addresses name the hooks and agents of the old one. */
  forgetPlaces(): void {
    this.go(`#/${this.screen}`, { replace: true });
    this.#lastVisited = {};
  }

  #sync(): void {
    this.#lastVisited[this.screen] = this.#hash;
    this.#hash = location.hash;
  }
}

export const router = new Router();
