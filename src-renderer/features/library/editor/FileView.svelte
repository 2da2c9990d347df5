<script lang="ts">
  import FileQuestion from '@lucide/svelte/icons/file-question-mark';
  import { router } from '#renderer/state/index.ts';
  import CodeEditor from '#renderer/ui/code/CodeEditor.svelte';
  import { languageOf } from '#renderer/ui/code/types.ts';
  import { EmptyState } from '#renderer/ui/index.ts';
  import type { FileKind } from '#shared/editor/folder.ts';
  import type { Finding } from '#shared/hooks/findings.ts';
  import { marksFor } from './findings.ts';
  import type { OpenHook } from './open-hook.svelte.ts';

  let { open, path, findings }: { open: OpenHook; path: string; findings: Finding[] } = $props();

  const NOT_SHOWN: Partial<Record<FileKind, { title: string; description: string }>> = {
    binary: {
      title: 'Binary file',
      description: 'It is not UTF-8 text, so it is left exactly as it is.',
    },
    oversized: {
      title: 'Too large to edit here',
      description: 'Files over 1 MiB are left exactly as they are.',
    },
    link: {
      title: 'A link',
      description:
        'Raw refuses a hook that holds a link. Delete it, and put a copy of its target here.',
    },
    special: {
      title: 'Not a regular file',
      description: 'Raw refuses a hook that holds a pipe, socket or device. Delete it.',
    },
    crowded: {
      title: 'A folder that cannot be listed',
      description: 'It holds far more than the 256 files that a hook may have, or may not be read.',
    },
    unreadable: {
      title: 'This file may not be read',
      description: 'Check its mode and its owner.',
    },
  };

  const text = $derived(open.text(path));
  const language = $derived(languageOf(path, text));
  // Marks follow edits by themselves, so they are replaced only when the findings are.
  const marks = $derived(marksFor(open, findings, path));
  let editor = $state<{ reveal(line: number): void }>();

  $effect(() => {
    const line = Number(router.params('hooks').line);
    if (!editor || !(line >= 1)) return;
    editor.reveal(Math.floor(line));
    router.update('hooks', { line: undefined });
  });
</script>

{#if text !== undefined}
  {#key path}
    <CodeEditor
      bind:this={editor}
      bind:value={() => text, (edited) => open.edit(path, edited)}
      label={path}
      {language}
      {marks}
      memory={open.memoryOf(path)}
      readonly={open.readOnly}
    />
  {/key}
{:else}
  <EmptyState
    icon={FileQuestion}
    title="There is no {path}"
    {...NOT_SHOWN[open.file(path)?.kind ?? 'text']}
  />
{/if}
