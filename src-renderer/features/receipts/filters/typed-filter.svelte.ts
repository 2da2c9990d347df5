import { untrack } from 'svelte';
import { change, currentAddress } from '../address.ts';

const TYPING_PAUSE_MS = 180;

/** The text in a filter's box. It reaches the address when typing pauses, and follows it otherwise. */
export function typedFilter(name: 'text' | 'hook' | 'tool'): { value: string } {
  const addressed = $derived(currentAddress()[name] ?? '');
  const box = $state({ value: untrack(() => addressed) });
  $effect(() => {
    if (addressed !== untrack(() => box.value.trim())) box.value = addressed;
  });
  $effect(() => {
    const typed = box.value.trim();
    if (typed === untrack(() => addressed)) return;
    const timer = setTimeout(() => change({ [name]: typed || undefined }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  return box;
}
