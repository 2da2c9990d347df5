import { createContext } from 'svelte';

/** Where split panes keep their sizes, in percent, between sessions. */
export interface PaneMemory {
  recall(name: string): number[] | undefined;
  remember(name: string, sizes: number[]): void;
}

export const [usePaneMemory, providePaneMemory] = createContext<PaneMemory>();
