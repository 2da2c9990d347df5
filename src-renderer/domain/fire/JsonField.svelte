<script lang="ts">
  import CodeEditor from '#renderer/ui/code/CodeEditor.svelte';
  import { Banner } from '#renderer/ui/index.ts';
  import type { ObjectText } from './event-form.svelte.ts';

  let { object, label }: { object: ObjectText; label: string } = $props();
</script>

<CodeEditor
  value={object.text}
  onchange={(text) => (object.text = text)}
  {label}
  language="json"
  compact
/>
{#if object.problem}<Banner tone="danger">{object.problem}</Banner>{/if}
