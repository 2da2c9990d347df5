<!-- Under a form: where the hooks will run, and the button that runs them. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Folder from '@lucide/svelte/icons/folder';
  import type { Snippet } from 'svelte';
  import { pickPath, workspace } from '#renderer/state/index.ts';
  import { attempt, Button, Menu } from '#renderer/ui/index.ts';
  import { bench } from '../bench.svelte.ts';

  let { children }: { children: Snippet } = $props();

  const pickProject = () =>
    attempt(async () => {
      const title = 'Run hooks in a project';
      bench.cwd = (await pickPath({ kind: 'folder', title, defaultPath: bench.cwd })) ?? bench.cwd;
    });
</script>

<div class="bar">
  <div class="cluster">
    {@render children()}
    <Menu
      label="Working folder"
      items={[
        {
          label: 'A scratch folder',
          detail: 'removed afterwards',
          run: () => (bench.cwd = undefined),
        },
        { label: 'A project…', run: pickProject },
      ]}
    >
      {#snippet trigger(attributes)}
        <Button {...attributes} variant="ghost" icon={Folder} style="flex: 0 1 auto; min-width: 0">
          <span class="truncate">
            In {bench.cwd ? workspace.shorten(bench.cwd) : 'a scratch folder'}
          </span>
          <ChevronDown size={14} />
        </Button>
      {/snippet}
    </Menu>
  </div>
  <p class="small muted">
    This is no sandbox: hooks run with all your permissions. The tool itself never runs.
  </p>
</div>

<style>
  .bar {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-top: var(--hairline);
    background: var(--surface-sunken);
  }
</style>
