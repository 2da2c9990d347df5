import { parseConditionPath, someReached, valuesReached } from './condition-path.ts';
import type { Condition } from './manifest.ts';
import { compileRegex } from './regex.ts';
import type { ToolPayload } from './request.ts';

/** As much of a call as filters look at. */
export type FilteredCall = Pick<ToolPayload, 'identity' | 'arguments' | 'effects'>;

export interface CompiledCondition extends Condition {
  holds(call: FilteredCall): boolean;
  /** The values that the regex is tried on. */
  sees(call: FilteredCall): string[];
}

/** For a condition that has been validated. */
export function compileCondition(condition: Condition): CompiledCondition {
  const steps = parseConditionPath(condition.any);
  if (!steps) throw new Error(`"${condition.any}" is not a condition path.`);
  const regex = compileRegex(condition.regex);
  const test = (text: string) => regex.test(text);
  const { source } = condition;
  return {
    ...condition,
    holds: (call) => someReached(call[source], steps, test),
    sees: (call) => valuesReached(call[source], steps),
  };
}
