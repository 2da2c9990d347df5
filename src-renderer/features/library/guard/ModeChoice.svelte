<script lang="ts">
  import { attempt, Segmented } from '#renderer/ui/index.ts';
  import type { Mode } from '#shared/guard/rule.ts';
  import type { RulesDraft } from './rules-draft.svelte.ts';

  /** `name` is a pack or a rule. A pack whose rules differ has no `mode`. */
  let { draft, name, mode }: { draft: RulesDraft; name: string; mode?: Mode } = $props();

  const LABELS: [Mode, string][] = [
    ['deny', 'Deny'],
    ['observe', 'Observe'],
    ['off', 'Off'],
  ];

  function choose(chosen?: Mode) {
    if (chosen) void attempt(() => draft.apply({ kind: 'mode', name, mode: chosen }));
  }
</script>

<Segmented
  label="Mode of {name}"
  options={LABELS.map(([value, label]) => ({ value, label, disabled: draft.locked }))}
  bind:value={() => mode, choose}
/>
