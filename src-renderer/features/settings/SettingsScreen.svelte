<script lang="ts">
  import Monitor from '@lucide/svelte/icons/monitor';
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';
  import { router, settings } from '#renderer/shell/index.ts';
  import { Banner, Checkbox, PageHeader, Section, Segmented } from '#renderer/ui/index.ts';
  import FilesSection from './FilesSection.svelte';
  import ShortcutsSection from './ShortcutsSection.svelte';

  const THEMES = [
    { value: 'system', label: 'System', icon: Monitor },
    { value: 'light', label: 'Light', icon: Sun },
    { value: 'dark', label: 'Dark', icon: Moon },
  ] as const;

  function revealIfAsked(section: HTMLElement) {
    if (router.params('settings').section === 'shortcuts') section.scrollIntoView();
  }
</script>

<PageHeader title="Settings" />
{#if settings.stored.error}
  <Banner tone="danger" title="Settings cannot be saved." flush>
    {settings.stored.error.message}
  </Banner>
{/if}
<div class="scroll">
  <div class="sections">
    <Section title="Appearance">
      <Segmented
        label="Theme"
        options={THEMES}
        value={settings.current.theme}
        onchange={(theme) => settings.update({ theme })}
      />
    </Section>
    <Section title="Test runs">
      <Checkbox
        label="Keep the input and output of test runs"
        hint="Stores each hook's stdin, stdout and stderr with its receipt. They can hold prompts, file contents and secrets, so Raw does not record them."
        checked={settings.current.keepRunOutput}
        onchange={(keepRunOutput) => settings.update({ keepRunOutput })}
      />
    </Section>
    <FilesSection />
    <div {@attach revealIfAsked}><ShortcutsSection /></div>
  </div>
</div>

<style>
  .sections {
    max-width: 720px;
    margin-inline: auto;
    padding: 0 var(--space-5);
  }

  .sections > :global(*) {
    padding-block: 20px;
  }

  .sections > :global(* + *) {
    border-top: var(--hairline);
  }
</style>
