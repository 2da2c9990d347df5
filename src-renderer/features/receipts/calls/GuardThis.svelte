<!-- The button that drafts a rule for a call or a risk. -->
<script lang="ts">
  import ShieldPlus from '@lucide/svelte/icons/shield-plus';
  import type { ComponentProps } from 'svelte';
  import GuardThisDialog from '#renderer/domain/guard/GuardThisDialog.svelte';
  import { Button } from '#renderer/ui/index.ts';

  let subject: Omit<ComponentProps<typeof GuardThisDialog>, 'onclose'> = $props();

  /** Kept as it was at the click, since new calls can change the subject meanwhile. */
  let opened = $state.raw<typeof subject>();
</script>

<Button size="sm" icon={ShieldPlus} onclick={() => (opened = { ...subject })}>Guard this…</Button>
{#if opened}<GuardThisDialog {...opened} onclose={() => (opened = undefined)} />{/if}
