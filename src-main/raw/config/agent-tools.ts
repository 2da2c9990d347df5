import type { AgentView, ToolRule } from '#shared/config.ts';
import { parseConditionPath } from '#shared/raw/condition-path.ts';
import type { Condition } from '#shared/raw/manifest.ts';
import { regexProblem } from '#shared/raw/regex.ts';
import { isObject, valueAt, type JsonPath } from '#shared/json.ts';

type Warn = (path: JsonPath, problem: string) => void;

/** The condition, or what is wrong with it. */
function readCondition(when: unknown): Condition | string {
  const { source, any, regex } = isObject(when) ? when : {};
  if (source !== 'arguments' && source !== 'effects')
    return 'needs a when.source of "arguments" or "effects"';
  if (typeof any !== 'string' || !parseConditionPath(any))
    return 'needs a when.any such as "command"';
  if (typeof regex !== 'string' || !regex || regexProblem(regex))
    return 'needs a when.regex that is valid RE2';
  return { source, any, regex };
}

function readRule(rule: unknown): ToolRule | string {
  const { match, effect, when } = isObject(rule) ? rule : {};
  if (typeof match !== 'string' || !match) return 'needs a match';
  if (effect !== 'allow' && effect !== 'ask' && effect !== 'deny')
    return 'needs an effect of "allow", "ask" or "deny"';
  if (when === undefined) return { match, effect };
  if (effect !== 'ask') return 'has a when, which only an "ask" rule may have';
  const condition = readCondition(when);
  return typeof condition === 'string' ? condition : { match, effect, when: condition };
}

/** Reads an agent's `tools`. `toId` turns a package's references into installed IDs. */
export function readAgentTools(
  tools: unknown,
  toId: (reference: string) => string,
  warn: Warn,
): Pick<AgentView, 'tools' | 'toolNames' | 'rules'> {
  const { use, rules: written = [] } = isObject(tools) ? tools : {};
  if (!Array.isArray(written)) warn(['rules'], 'must be a list');
  const rules = (Array.isArray(written) ? written : []).map(readRule).flatMap((rule, index) => {
    if (typeof rule !== 'string') return [rule];
    warn(['rules', index], `${rule}, so it is ignored here`);
    return [];
  });
  if (!Array.isArray(use)) {
    warn(['use'], 'must list its tools; every built-in tool is assumed here');
    return { rules };
  }
  const entries = use.flatMap((entry: unknown) => {
    const reference = valueAt(entry, 'ref') ?? entry;
    return typeof reference === 'string' ? [[toId(reference), valueAt(entry, 'as')] as const] : [];
  });
  const named = entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  return {
    tools: entries.map(([id]) => id),
    ...(named.length > 0 && { toolNames: Object.fromEntries(named) }),
    rules,
  };
}
