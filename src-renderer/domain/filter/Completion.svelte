<!-- Free text that completes as it is typed, with a menu of every choice. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { Button, Menu, TextInput, type MenuAction } from '#renderer/ui/index.ts';

  interface Props {
    value: string;
    placeholder?: string;
    menuLabel: string;
    choices: MenuAction[];
  }

  let { value = $bindable(), placeholder, menuLabel, choices }: Props = $props();

  const list = $props.id();
</script>

<div class="cluster completion">
  <TextInput mono bind:value {list} {placeholder} />
  <datalist id={list}>
    {#each choices as { label, detail }, index (index)}<option value={label}>
        {detail}
      </option>{/each}
  </datalist>
  <Menu label={menuLabel} items={choices}>
    {#snippet trigger(props)}
      <Button
        {...props}
        icon={ChevronDown}
        aria-label={menuLabel}
        data-tooltip={menuLabel}
        disabled={!choices.length}
      />
    {/snippet}
  </Menu>
</div>

<style>
  .completion {
    gap: var(--space-1);
  }

  .completion :global(input::-webkit-calendar-picker-indicator) {
    display: none !important;
  }
</style>
