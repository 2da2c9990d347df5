<script lang="ts">
  import { PageHeader } from '#renderer/ui/index.ts';
</script>

<PageHeader title="Welcome" />
