<script lang="ts">
  const title = 'Hookbench';
</script>

<h1>{title}</h1>
