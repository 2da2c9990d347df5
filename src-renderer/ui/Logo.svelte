<script lang="ts">
  import icon from '#renderer/icon.svg';

  let { size }: { size: number } = $props();
</script>

<img src={icon} width={size} height={size} alt="Hookbench" draggable="false" />
