import { call } from '#renderer/api/client.ts';
import { workspace } from '#renderer/shell/index.ts';
import type { Tone } from '#renderer/ui/index.ts';
import { isError, type Finding } from '#shared/hooks/findings.ts';

export interface Problem {
  tone: Tone;
  label: string;
}

/** What is wrong with a hook, as one agent's list has it. */
export function problemOf(id: string, agent: string): Problem | undefined {
  if (!workspace.library.value) return undefined;
  const hook = workspace.hook(id);
  if (!hook) return { tone: 'danger', label: 'Missing' };
  const findings = hook.findings.filter((finding) => (finding.agent ?? agent) === agent);
  if (findings.some(isError)) return { tone: 'danger', label: 'Broken' };
  return findings.length ? { tone: 'warning', label: 'Warning' } : undefined;
}

/** The findings about these hooks, as if the agent selected them. It runs nothing. */
export async function checkOn(
  agent: string,
  ids: string[],
  signal?: AbortSignal,
): Promise<Finding[]> {
  return (await call('hooks.check', { agent, ids }, { signal })).findings;
}
