<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import FileCog from '@lucide/svelte/icons/file-cog';
  import Shield from '@lucide/svelte/icons/shield';
  import Webhook from '@lucide/svelte/icons/webhook';
  import { Dialog } from 'bits-ui';
  import { tick } from 'svelte';
  import { availableCommands, type Command } from '#renderer/state/commands.svelte.ts';
  import { openConfig } from '#renderer/state/config-actions.svelte.ts';
  import { router } from '#renderer/state/router.svelte.ts';
  import { href, links } from '#renderer/state/routes.ts';
  import { settings } from '#renderer/state/settings.svelte.ts';
  import { workspace } from '#renderer/state/workspace.svelte.ts';
  import { attempt, Glyph, Kbd, List, search } from '#renderer/ui/index.ts';

  let { onclose }: { onclose(): void } = $props();

  type Entry = Command & { group: string };

  const place = (group: string, icon: Entry['icon'], label: string, run: Entry['run']): Entry => ({
    id: `${group}:${label}`,
    group,
    icon,
    label,
    run,
  });

  const entries: Entry[] = $derived([
    ...availableCommands()
      .filter(({ id }) => id !== 'palette.open')
      .map((command) => ({ ...command, group: 'Commands' })),
    ...workspace.agents.map(({ name }) =>
      place('Agents', Bot, name, () => router.go(links.agent(name))),
    ),
    ...workspace.hooks.map(({ id }) =>
      place('Hooks', Webhook, id, () => router.go(links.hook(id))),
    ),
    ...workspace.agents.map(({ name }) =>
      place('Protection', Shield, `Protection of ${name}`, () =>
        router.go(href('agents', { agent: name, tab: 'protection' })),
      ),
    ),
    ...settings.current.recentConfigs.map((path) =>
      place('Recent configs', FileCog, workspace.shorten(path), () => openConfig(path)),
    ),
  ]);

  const id = $props.id();
  let query = $state('');
  let list = $state<ReturnType<typeof List<Entry>>>();
  const matches = $derived(search(entries, query, ({ label }) => label));
  // An exact match is chosen ahead of a command that only mentions the name.
  let chosen = $derived(matches.find(({ label }) => label === query.trim()) ?? matches[0]);

  async function run(entry: Entry) {
    onclose();
    // The command may move the focus, so it waits until this dialog has given it back.
    await tick();
    await attempt(entry.run);
  }
</script>

<Dialog.Root open onOpenChange={onclose}>
  <Dialog.Overlay class="dialog-backdrop" onclick={onclose} />
  <Dialog.Content
    aria-label="Command palette"
    interactOutsideBehavior="ignore"
    preventScroll={false}
  >
    {#snippet child({ props })}
      <div {...props} class="palette">
        <input
          bind:value={query}
          role="combobox"
          aria-label="Search commands, agents and hooks"
          aria-expanded={matches.length > 0}
          aria-controls={id}
          aria-activedescendant={chosen && `${id}-${matches.indexOf(chosen)}`}
          placeholder="Search commands, agents and hooks"
          spellcheck="false"
          onkeydown={(event) => list?.navigate(event)}
        />
        {#if matches.length}
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the box above handles keys) -->
          <div
            class="results"
            onclick={({ target }) =>
              (target as Element).closest('[role=option]') && chosen && run(chosen)}
          >
            <List
              bind:this={list}
              {id}
              label="Results"
              items={matches}
              key={(entry) => entry.id}
              group={(entry) => entry.group}
              selected={chosen?.id}
              onselect={(entry) => (chosen = entry)}
              onactivate={run}
            >
              {#snippet row(entry)}
                <span class="icon muted">
                  {#if entry.icon}<Glyph icon={entry.icon} />{/if}
                </span>
                <span class={['grow', 'truncate', { mono: entry.group === 'Hooks' }]}>
                  {entry.label}
                </span>
                {#if entry.shortcut}<Kbd shortcut={entry.shortcut} />{/if}
              {/snippet}
            </List>
          </div>
        {:else}
          <p class="muted padded" role="status">No command, agent or hook matches.</p>
        {/if}
      </div>
    {/snippet}
  </Dialog.Content>
</Dialog.Root>

<style>
  .palette {
    position: fixed;
    inset: 56px 0 auto;
    z-index: var(--layer-dialog);
    width: min(560px, 100vw - 48px);
    margin-inline: auto;
    overflow: hidden;
    border-radius: var(--radius-lg);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
  }

  input {
    width: 100%;
    height: var(--header);
    padding: 0 var(--space-3);
    border: 0;
    border-bottom: var(--hairline);
    outline: none;
    background: none;
    font-size: 14px;
  }

  .results {
    display: flex;
    flex-direction: column;
    max-height: min(400px, 100vh - 140px);
    padding-bottom: var(--space-1);
  }

  .icon {
    display: flex;
    flex: 0 0 14px;
  }
</style>
