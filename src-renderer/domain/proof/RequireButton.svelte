<script lang="ts">
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { Button, Task } from '#renderer/ui/index.ts';
  import { requireDenials } from './run-cases.ts';

  let { agent, size }: { agent: string; size?: 'sm' } = $props();

  const task = new Task();
</script>

<Button
  {size}
  icon={ShieldCheck}
  busy={task.busy}
  data-tooltip="Copies its hooks’ denial cases to the agent, so that testing fails if a guard is detached"
  onclick={() => task.run(() => requireDenials(agent))}
>
  Require denials
</Button>
