import { call } from '#renderer/api/client.ts';
import { workspace } from '#renderer/state/index.ts';
import type { Tone } from '#renderer/ui/index.ts';
import { isError, type Finding } from '#shared/hooks/findings.ts';

export interface Problem {
  tone: Tone;
  label: string;
  stopsAgent?: true;
}

const stopsAgent = (finding: Finding | Problem | undefined) => finding?.stopsAgent === true;
const concerns = (agent: string) => (finding: Finding) => (finding.agent ?? agent) === agent;

/** The worst that these findings mean for an agent. */
export function worstOf(findings: readonly Finding[]): 'stops' | 'fails' | 'warns' | undefined {
  if (findings.some(stopsAgent)) return 'stops';
  if (findings.some(isError)) return 'fails';
  return findings.length ? 'warns' : undefined;
}

const PROBLEMS = {
  missing: { tone: 'danger', label: 'Missing', stopsAgent: true },
  stops: { tone: 'danger', label: 'Broken', stopsAgent: true },
  fails: { tone: 'danger', label: 'Will fail' },
  warns: { tone: 'warning', label: 'Warning' },
} satisfies Record<string, Problem>;

/** What is wrong with a hook, as one agent's list has it. */
export function problemOf(id: string, agent: string): Problem | undefined {
  if (!workspace.library.value) return undefined;
  const hook = workspace.hook(id);
  const worst = hook ? worstOf(hook.findings.filter(concerns(agent))) : 'missing';
  return worst && PROBLEMS[worst];
}

/** The hooks among `ids` that keep Raw from starting the agent. */
export function blockersOf(agent: string, ids: readonly string[]): string[] {
  return ids.filter((id) => stopsAgent(problemOf(id, agent)));
}

export function willNotStart(agent: string, ids: readonly string[]): boolean {
  const ofConfig = workspace.config.value?.findings.filter(concerns(agent)) ?? [];
  return ofConfig.some(stopsAgent) || blockersOf(agent, ids).length > 0;
}

/** The findings about these hooks, as if the agent selected them. It runs nothing. */
export async function checkOn(
  agent: string,
  ids: string[],
  signal?: AbortSignal,
): Promise<Finding[]> {
  return (await call('hooks.check', { agent, ids }, { signal })).findings;
}
