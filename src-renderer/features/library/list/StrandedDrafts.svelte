<!-- Leads to the drafts whose hooks are in no list, since their folders have gone. -->
<script lang="ts">
  import { call } from '#renderer/api/client.ts';
  import { storedDrafts } from '#renderer/state/drafts.svelte.ts';
  import { href, workspace } from '#renderer/state/index.ts';
  import { autoLoad, Banner } from '#renderer/ui/index.ts';

  const stranded = autoLoad(async (signal) => {
    void workspace.version;
    const { ids } = await call('editor.strandedDrafts', {}, { signal });
    // A draft may just have followed its folder to a new name.
    void storedDrafts.refresh();
    return ids;
  });
</script>

{#each stranded.value ?? [] as id (id)}
  <Banner tone="warning" flush>
    The folder of <a href={href('hooks', { id })}>{id}</a> is gone, and its draft is kept.
  </Banner>
{/each}
