<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import IconButton from './IconButton.svelte';
  import { shortcutLabel } from './shortcuts.ts';
  import type { MenuItem } from './types.ts';

  interface Props {
    label: string;
    items: readonly MenuItem[];
    align?: 'start' | 'end';
    size?: 'md' | 'sm';
    /** Replaces the "…" button; spread its argument on a button. */
    trigger?: Snippet<[Record<string, unknown>]>;
  }

  let { label, items, align = 'end', size, trigger }: Props = $props();

  /** Most menus are never opened, and even a closed one is costly to set up. */
  let wasOpened = $state(false);
</script>

<DropdownMenu.Root onOpenChange={() => (wasOpened = true)}>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}
      {#if trigger}
        {@render trigger(props)}
      {:else}
        <IconButton icon={Ellipsis} {label} {size} {...props} />
      {/if}
    {/snippet}
  </DropdownMenu.Trigger>
  {#if wasOpened}
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        class="popup-menu"
        aria-label={label}
        {align}
        sideOffset={4}
        collisionPadding={8}
        preventScroll={false}
      >
        {#each items as item, index (index)}
          {#if item === 'separator'}
            <DropdownMenu.Separator />
          {:else if 'heading' in item}
            <div class="heading">{item.heading}</div>
          {:else}
            <DropdownMenu.Item disabled={item.disabled} onSelect={() => item.run()}>
              <span class={['icon', { danger: item.danger }]}>
                {#if item.icon}<item.icon size={14} />{/if}
              </span>
              <span class={['truncate', { danger: item.danger }]}>{item.label}</span>
              <span class="grow truncate small muted">{item.detail}</span>
              {#if item.shortcut}<span class="small muted">
                  {shortcutLabel(item.shortcut)}
                </span>{/if}
            </DropdownMenu.Item>
          {/if}
        {/each}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  {/if}
</DropdownMenu.Root>

<style>
  :global {
    .popup-menu {
      z-index: var(--layer-menu);
      min-width: 200px;
      max-width: 520px;
      max-height: var(--bits-dropdown-menu-content-available-height);
      padding: var(--space-1);
      overflow-y: auto;
      border-radius: 8px;
      outline: none;
      background: var(--surface-raised);
      box-shadow: var(--shadow);
      user-select: none;
    }

    .popup-menu [role='menuitem'] {
      display: flex;
      align-items: center;
      gap: var(--space-2);
      height: var(--row);
      padding: 0 var(--space-2);
      border-radius: var(--radius-sm);
      outline: none;
    }

    .popup-menu [data-highlighted] {
      background: var(--surface-selected);
    }

    .popup-menu [data-disabled] {
      opacity: 0.45;
    }

    .popup-menu [data-dropdown-menu-separator] {
      margin: var(--space-1) calc(-1 * var(--space-1));
      border-top: var(--hairline);
    }
  }

  .heading {
    padding: var(--space-1) var(--space-2);
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 600;
  }

  .icon {
    display: flex;
    flex: 0 0 14px;
    color: var(--text-muted);
  }

  .danger {
    color: var(--danger);
  }
</style>
