<script lang="ts">
  import { onMount } from 'svelte';
  import type { Editor } from './editor.ts';
  import type { Assistant, CodeMark, EditorMemory, Language } from './types.ts';

  interface Props {
    /** As stored: a BOM and line endings survive editing. */
    value: string;
    label: string;
    language?: Language;
    readonly?: boolean;
    /** A bordered field that grows with its text. Otherwise it fills its parent. */
    compact?: boolean;
    marks?: CodeMark[];
    assistant?: Assistant;
    memory?: EditorMemory;
    onchange?: (value: string) => void;
  }

  let {
    value = $bindable(),
    label,
    language = 'text',
    readonly = false,
    compact = false,
    marks = [],
    assistant,
    memory,
    onchange,
  }: Props = $props();

  let parent: HTMLElement;
  let editor = $state.raw<Editor>();
  let wantedLine = $state<number>();

  /** Puts the cursor on a line, counted from 1. */
  export function reveal(line: number): void {
    wantedLine = line;
  }

  function changed(text: string): void {
    value = text;
    onchange?.(text);
  }

  onMount(() => {
    let mounted = true;
    void import('./editor.ts').then(({ Editor }) => {
      if (mounted)
        editor = new Editor(parent, { label, value, compact, memory, onchange: changed });
    });
    return () => {
      mounted = false;
      editor?.destroy();
    };
  });

  $effect(() => editor?.setValue(value));
  $effect(() => void editor?.setLanguage(language));
  $effect(() => editor?.setReadOnly(readonly));
  $effect(() => editor?.setAssistant(assistant));
  $effect(() => editor?.setMarks(marks));
  $effect(() => {
    if (!editor || !wantedLine) return;
    editor.reveal(wantedLine);
    wantedLine = undefined;
  });
</script>

<div class={['code', { compact }]} aria-busy={!editor} bind:this={parent}></div>

<style>
  .code {
    height: 100%;
    min-height: 0;
    min-width: 0;
    overflow: hidden;
  }
  .compact {
    height: auto;
    min-height: 38px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
  }
  .compact :global(.cm-editor) {
    max-height: 320px;
  }
  .compact:focus-within {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
</style>
