<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import { call } from '#renderer/api/client.ts';
  import {
    attempt,
    autoLoad,
    Button,
    EmptyState,
    formatDateTime,
    List,
    Loaded,
    Segmented,
    Split,
    toast,
    Toolbar,
  } from '#renderer/ui/index.ts';
  import FileDifferences from './FileDifferences.svelte';
  import type { OpenHook } from './open-hook.svelte.ts';

  let { open }: { open: OpenHook } = $props();

  const history = autoLoad(async (signal) => {
    void [open.saved.value, open.dirty, open.conflicts.length];
    return (await call('editor.versions', { id: open.id }, { signal })).versions;
  });
  const versions = $derived(history.value ?? []);

  let chosen = $state<number>();
  let wish = $state<'previous' | 'saved'>('previous');
  const index = $derived(
    Math.max(
      0,
      versions.findIndex(({ number }) => number === chosen),
    ),
  );
  const version = $derived(versions[index]?.number);
  const previous = $derived(versions[index + 1]?.number);
  const against = $derived(previous === undefined ? 'saved' : wish);

  const comparison = autoLoad(async (signal) => {
    void open.saved.value;
    if (version === undefined) return [];
    const from = against === 'previous' ? previous : undefined;
    return (await call('editor.compare', { id: open.id, from, to: version }, { signal }))
      .differences;
  });

  async function restore(number: number): Promise<void> {
    await open.restore(number);
    chosen = undefined;
    toast(`Restored version ${number}`, {
      tone: 'success',
      detail: 'What it replaced is a version too.',
    });
  }
</script>

<Loaded load={history} what="the versions">
  {#if version === undefined}
    <EmptyState
      icon={History}
      title="No versions yet"
      description="Each save becomes a version that you can compare and restore."
    />
  {:else}
    <Split name="hook-versions" size={32} min={22} minSecond={45}>
      {#snippet first()}
        <List
          label="Versions"
          items={versions}
          key={({ number }) => String(number)}
          selected={String(version)}
          onselect={({ number }) => (chosen = number)}
          rowHeight={44}
        >
          {#snippet row({ number, note, at })}
            <span class="muted numeric small">{number}</span>
            <div class="grow">
              <div class="truncate">{note}</div>
              <div class="truncate small muted">{formatDateTime(at)}</div>
            </div>
          {/snippet}
        </List>
      {/snippet}
      {#snippet second()}
        <Toolbar>
          <Segmented
            label="Compare"
            bind:value={() => against, (value) => (wish = value)}
            options={[
              { value: 'previous', label: 'What it changed', disabled: previous === undefined },
              { value: 'saved', label: 'What restoring changes' },
            ] as const}
          />
          <span class="grow"></span>
          <Button onclick={() => attempt(() => restore(version))}>Restore</Button>
        </Toolbar>
        <Loaded load={comparison} what="the comparison">
          {#snippet children(differences)}<FileDifferences {differences} />{/snippet}
        </Loaded>
      {/snippet}
    </Split>
  {/if}
</Loaded>
