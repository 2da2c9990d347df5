import type { HookRequest } from '#shared/raw/request.ts';
import type { Preview, Trace } from '#shared/hooks/trace.ts';
import { argumentProblem } from '#shared/raw/tools/validate.ts';
import type { Plan } from './plan.ts';
import { requestWarnings, toolFor } from './request.ts';

export interface Admission {
  rule?: Trace['rule'];
  /** Set when Raw turns the call away before any hook sees it. */
  refusal?: { verdict: 'deny' | 'error'; reason: string };
}

/** What Raw does with a tool call before hooks: its rules, and the check of its arguments. */
export function admit(plan: Plan, { tool }: HookRequest): Admission {
  if (!tool) return {};
  const rule = plan.policy.decide(tool);
  if (rule?.effect === 'deny') {
    return {
      rule,
      refusal: {
        verdict: 'deny',
        reason: `tools.rules[${rule.index}] (${rule.match}) denies ${tool.identity}, so no hook fires`,
      },
    };
  }
  const problem = argumentProblem(toolFor(plan, tool.identity).inputSchema, tool.arguments);
  if (!problem) return { rule };
  return {
    refusal: {
      verdict: 'error',
      reason: `${tool.identity} refuses these arguments before any hook fires: ${problem}`,
    },
  };
}

/** Which hooks a request would start. Nothing runs. */
export function preview(plan: Plan, request: HookRequest): Preview {
  const { event, tool } = request;
  const { rule, refusal } = admit(plan, request);
  let refused = refusal?.reason;
  const steps: Preview['steps'] = [];
  for (const { id, matcher } of plan.hooks) {
    const decision = refused ? undefined : matcher.decide(event, tool);
    if (decision === undefined) steps.push({ id, status: 'not_reached' });
    else if (decision === 'start') steps.push({ id, status: 'matches' });
    else steps.push({ id, status: 'skipped', ...matcher.explain(event, tool) });
    if (decision === 'no_effects') refused = noEffectsReason(id, request);
  }
  return {
    request,
    rule,
    refused,
    steps,
    warnings: [...plan.warnings, ...requestWarnings(plan, request)],
  };
}

export function noEffectsReason(id: string, { tool }: HookRequest): string {
  return `hook ${id} has a condition on effects, and ${tool?.identity} has none`;
}
