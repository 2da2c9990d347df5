export { default as EventBadge } from './EventBadge.svelte';
export { default as FilterText } from './FilterText.svelte';
export { default as FindingsList } from './FindingsList.svelte';
export { default as ManifestSummary } from './ManifestSummary.svelte';
export { default as OutcomeStatus } from './OutcomeStatus.svelte';
export { default as PathInput } from './PathInput.svelte';
export { unbindAgent } from './unbind-agent.ts';
