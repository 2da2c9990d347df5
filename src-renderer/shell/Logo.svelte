<script lang="ts">
  let { size }: { size: number } = $props();
</script>

<svg width={size} height={size} viewBox="0 0 24 24" role="img" aria-label="Hookbench">
  <rect width="24" height="24" rx="6" fill="var(--accent-solid)" />
  <g fill="none" stroke="#fff" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round">
    <circle cx="15" cy="6.4" r="1.7" />
    <path d="M15 8.2v7a3.75 3.75 0 0 1-7.5 0v-3l2.3 2" />
  </g>
</svg>
