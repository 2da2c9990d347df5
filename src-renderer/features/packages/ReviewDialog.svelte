<!-- A dialog about something that is first read and checked, which may be refused. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { Banner, Button, Dialog, Failure, Loading, type Load } from '#renderer/ui/index.ts';

  interface Props {
    title: string;
    description: string;
    load: Load<Value>;
    /** Why the last attempt to go ahead failed. */
    error?: string;
    closeLabel?: string;
    onclose(): void;
    onsubmit?(value: Value): unknown;
    children: Snippet<[Value]>;
    buttons: Snippet<[Value]>;
  }

  let {
    title,
    description,
    load,
    error,
    closeLabel = 'Cancel',
    onclose,
    onsubmit,
    children: body,
    buttons,
  }: Props = $props();

  const value = $derived(load.error ? undefined : load.value);
</script>

<Dialog {title} {description} size="lg" flush {onclose} onsubmit={() => value && onsubmit?.(value)}>
  {#if load.error}
    <Failure title="This package cannot be used" error={load.error} onretry={load.refresh} />
  {:else if value === undefined}
    <Loading label="Checking the package…" />
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, and may hold nothing else to focus) -->
    <div class="scroll padded" role="region" aria-label="Review" tabindex="0">
      <div class="stack">{@render body(value)}</div>
    </div>
  {/if}
  {#if error}<Banner tone="danger" flush>{error}</Banner>{/if}
  {#snippet footer()}
    <Button onclick={onclose}>{value ? closeLabel : 'Close'}</Button>
    {#if value}{@render buttons(value)}{/if}
  {/snippet}
</Dialog>
