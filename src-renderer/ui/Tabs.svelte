<script lang="ts" generics="Value extends string">
  import { Tabs } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import type { Choice } from './types.ts';

  interface Props {
    label: string;
    value: Value;
    tabs: readonly Choice<Value>[];
    onchange?(value: Value): void;
    /** At the far end of the strip. */
    actions?: Snippet;
    /** The panel of the chosen tab; it fills the remaining height. */
    children?: Snippet;
  }

  let { label, value = $bindable(), tabs, onchange, actions, children }: Props = $props();

  function choose(chosen: string) {
    value = chosen as Value;
    onchange?.(chosen as Value);
  }
</script>

<Tabs.Root bind:value={() => value, choose} class={children && 'pane'}>
  <div class="strip">
    <Tabs.List aria-label={label}>
      {#each tabs as tab (tab.value)}
        <Tabs.Trigger value={tab.value} disabled={tab.disabled}>
          {#if tab.icon}<tab.icon size={14} />{/if}
          {tab.label}
          {#if tab.count !== undefined}<span class="count numeric">{tab.count}</span>{/if}
        </Tabs.Trigger>
      {/each}
    </Tabs.List>
    {@render actions?.()}
  </div>
  {#if children}
    <Tabs.Content {value} class="pane" tabindex={-1} style="outline: none">
      {@render children()}
    </Tabs.Content>
  {/if}
</Tabs.Root>

<style>
  .strip {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    padding: 0 var(--space-2);
    box-shadow: inset 0 -1px var(--border);
  }

  .strip :global([role='tablist']) {
    display: flex;
    flex: 1;
    overflow-x: auto;
    scrollbar-width: none;
  }

  .strip :global([role='tab']) {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 34px;
    padding: 0 var(--space-2);
    outline-offset: -3px;
    color: var(--text-muted);
    font-weight: 500;
    white-space: nowrap;
  }

  .strip :global([role='tab']:is(:hover:enabled, [aria-selected='true'])) {
    color: var(--text);
  }

  .strip :global([aria-selected='true']) {
    box-shadow: inset 0 -2px var(--accent);
  }

  .strip :global([role='tab']:disabled) {
    opacity: 0.45;
  }

  .count {
    padding: 0 5px;
    border-radius: 8px;
    background: var(--surface-pressed);
    font-size: var(--text-xs);
  }
</style>
