<script lang="ts">
  import { displayed } from '#shared/editor/line-endings.ts';
  import type { Language } from './types.ts';

  interface Props {
    before: string;
    after: string;
    label: string;
    language?: Language;
  }

  const { before, after, label, language = 'text' }: Props = $props();

  function draw(parent: HTMLElement): () => void {
    const texts = { label, before, after };
    const wanted = language;
    const view = import('./diff.ts').then(async ({ showDiff, loadLanguage }) =>
      showDiff(parent, { ...texts, language: await loadLanguage(wanted) }),
    );
    return () => void view.then((shown) => shown.destroy());
  }
</script>

{#if before !== after && displayed(before) === displayed(after)}
  <p>Only the line endings or the byte order mark differ.</p>
{:else}
  <div {@attach draw}></div>
{/if}

<style>
  div {
    min-width: 0;
    min-height: 36px;
  }
  p {
    margin: 0;
    padding: 8px 12px;
    color: var(--text-muted);
  }
</style>
