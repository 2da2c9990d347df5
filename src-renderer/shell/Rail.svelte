<script lang="ts">
  import { menuShortcut } from '#renderer/state/commands.svelte.ts';
  import { router } from '#renderer/state/router.svelte.ts';
  import { shortcutLabel } from '#renderer/ui/index.ts';
  import { RAIL } from './screens.ts';
</script>

<nav aria-label="Screens">
  {#each RAIL as { screen, label, icon: Glyph } (screen)}
    <a
      href={router.resume(screen)}
      class={{ last: screen === 'settings' }}
      draggable="false"
      aria-current={router.screen === screen ? 'page' : undefined}
      data-tooltip={shortcutLabel(menuShortcut(`go.${screen}`) ?? '')}
    >
      <Glyph size={18} strokeWidth={1.75} />
      {label}
    </a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    gap: 2px;
    padding: 0 var(--space-1) var(--space-1);
    user-select: none;
  }

  a {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 3px;
    width: 60px;
    height: 52px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 500;
    text-decoration: none;
    cursor: default;
  }

  a:hover {
    background: var(--surface-hover);
    color: var(--text);
  }

  a[aria-current] {
    background: var(--surface-pressed);
    color: var(--text);
  }

  a[aria-current] :global(svg) {
    color: var(--accent);
  }

  .last {
    margin-top: auto;
  }
</style>
