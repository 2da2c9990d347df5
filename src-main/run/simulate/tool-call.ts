import { selectedTool, type Plan } from '../plan.ts';
import type { EventSpec } from '../request.ts';
import { admit } from '../admission.ts';
import type { HookRequest } from '#shared/raw/request.ts';
import type { ToolStep } from '#shared/hooks/script.ts';
import type { Trace } from '#shared/hooks/trace.ts';
import { backgroundJobArguments, runsInBackground } from '#shared/raw/tools/background.ts';

/** What a call needs from the conversation around it. */
export interface Stage {
  plan: Plan;
  request(spec: EventSpec): HookRequest;
  fire(request: HookRequest): Promise<Trace>;
  interrupted(): boolean;
}

interface CallEnd {
  succeeded: boolean;
  outcome: string;
}

/** One tool call in Raw's order: selection, rules, PreToolUse, approval, the given result, a post event. */
export async function playToolCall(stage: Stage, step: ToolStep): Promise<CallEnd> {
  const { plan } = stage;
  const stopped = (outcome: string) => ({ succeeded: false, outcome });
  if (plan.agent !== undefined && !selectedTool(plan, step.tool))
    return stopped(`${plan.agent} does not select ${step.tool}, so no hook fires`);

  const spec = { tool: step.tool, arguments: step.arguments };
  const given = { source: step.source ?? 'model', effects: step.effects };
  const before = stage.request({ ...spec, event: 'PreToolUse', request: { tool: given } });
  const { refusal } = admit(plan, before);
  if (refusal) return stopped(refusal.reason);
  const gate = await stage.fire(before);
  if (gate.verdict === 'deny' || gate.verdict === 'error')
    return stopped(`blocked: ${gate.reason}`);
  if (stage.interrupted()) return stopped('interrupted before the tool ran');
  if (gate.verdict === 'ask' && step.approval === 'refused') return stopped('approval refused');

  let { result = {} } = step;
  if (before.tool && runsInBackground(before.tool)) {
    const job = await playToolCall(stage, {
      ...step,
      tool: 'builtin/process',
      arguments: backgroundJobArguments(before.tool.name, before.tool.arguments),
    });
    if (!job.succeeded && !result.isError) result = { isError: true, text: job.outcome };
  }
  const { isError = false, text, ...codes } = result;
  const payload = {
    isError,
    ...(text !== undefined && { content: [{ type: 'text', text }] }),
    ...codes,
  };
  await stage.fire(
    stage.request({
      ...spec,
      event: isError ? 'PostToolUseFailure' : 'PostToolUse',
      request: { tool: { ...given, result: payload } },
    }),
  );
  const approval = gate.verdict === 'ask' ? 'approved, ' : step.approval ? 'no rule asks, ' : '';
  return {
    succeeded: !isError,
    outcome: `${approval}${isError ? 'failed' : 'ran'}`,
  };
}
