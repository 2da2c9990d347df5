import { compileGlob } from '#shared/raw/glob.ts';
import type { Condition, Manifest } from '#shared/raw/manifest.ts';
import type { UnplacedFinding } from '#shared/hooks/place-findings.ts';
import type { JsonPath } from '#shared/json.ts';
import { listWords, nearest, quote } from '#shared/text.ts';
import { realFieldName } from '#shared/raw/tools/normalise.ts';
import { conditionSchema, reachesScalar, scalarPaths } from '#shared/raw/tools/schema-walk.ts';
import type { Tool } from '#shared/raw/tools/tool.ts';

type Problem = Pick<UnplacedFinding, 'code' | 'at' | 'message' | 'fix' | 'action'>;

const names = (tools: Tool[]) =>
  listWords(
    tools.map(({ identity }) => identity),
    'and',
    4,
  );

function binds(tool: Tool, { source, any }: Pick<Condition, 'source' | 'any'>): boolean {
  const schema = conditionSchema(tool, source);
  return schema !== undefined && reachesScalar(schema, any);
}

/** A condition that would bind to every covered tool and is probably what was meant. */
function repair(when: Condition, tools: Tool[]): Pick<Condition, 'source' | 'any'> | undefined {
  const [tool] = tools;
  if (!tool) return undefined;
  const source = tool.sources.includes(when.source)
    ? when.source
    : (tool.sources[0] ?? when.source);
  const paths = scalarPaths(conditionSchema(tool, source) ?? {});
  const lastStep = when.any.split('.').at(-1) ?? '';
  const field = realFieldName(tool.identity, lastStep) ?? lastStep;
  const guesses = [
    when.any,
    field,
    paths.find((path) => path.endsWith(`.${field}`)),
    nearest(when.any, paths),
  ];
  const any = guesses.find(
    (guess) => guess && tools.every((each) => binds(each, { source, any: guess })),
  );
  return any ? { source, any } : undefined;
}

function unbound(
  when: Condition,
  at: JsonPath,
  covered: Tool[],
  failing: [Tool, ...Tool[]],
): Problem {
  const wrongSource = failing.every((tool) => !conditionSchema(tool, when.source));
  const history =
    when.any === 'commands[*].command'
      ? ' That path is from before Raw 0.1.4; it is now "command".'
      : '';
  const problem = wrongSource
    ? {
        code: 'when_source_unavailable',
        at: [...at, 'source'],
        message: `A condition cannot read the ${when.source} of ${names(failing)}, only ${listWords(failing[0].sources) || 'nothing'}.`,
      }
    : {
        code: 'when_field_unknown',
        at: [...at, 'any'],
        message: `${quote(when.any)} is not a string, number or boolean in the ${when.source} of ${names(failing)}.${history}`,
      };
  const repaired = repair(when, covered);
  if (repaired) {
    const keys = (['source', 'any'] as const).filter((key) => repaired[key] !== when[key]);
    return {
      ...problem,
      fix: `Write ${keys.map((key) => `"${key}": ${quote(repaired[key])}`).join(', ')}.`,
      action: {
        kind: 'edit-manifest',
        edits: keys.map((key) => ({ path: [...at, key], value: repaired[key] })),
      },
    };
  }
  const fitting = covered.filter((tool) => !failing.includes(tool));
  if (fitting.length)
    return { ...problem, fix: `Narrow match, with one subscription each for ${names(fitting)}.` };
  const [source = 'arguments'] = failing[0].sources;
  const fields = scalarPaths(conditionSchema(failing[0], source) ?? {});
  return {
    ...problem,
    fix: fields.length
      ? `The ${source} of ${failing[0].identity} have ${listWords(fields, 'and', 8)}.`
      : 'Narrow match.',
  };
}

/**
 * Binds each condition to the schema of every tool that its `match` covers, as Raw does when an agent
 * starts. Without an agent nothing is stopped yet, so a failure is a warning.
 */
export function* bindingFindings(
  manifest: Manifest,
  tools: Tool[],
  agent?: string,
): Generator<UnplacedFinding> {
  for (const [index, { match, when }] of manifest.events.entries()) {
    if (!when) continue;
    const at = ['events', index, 'when'];
    const covers = compileGlob(match);
    const covered = tools.filter(({ identity }) => covers(identity));
    const known = covered.filter(({ inputSchema }) => inputSchema);
    const [first, ...others] = known.filter((tool) => !binds(tool, when));
    if (first) {
      const problem = unbound(when, at, known, [first, ...others]);
      yield agent === undefined
        ? {
            ...problem,
            severity: 'warning',
            message: `${problem.message} An agent with such a tool would not start.`,
          }
        : {
            ...problem,
            severity: 'error',
            stopsAgent: true,
            agent,
            message: `${problem.message} The agent ${quote(agent)} cannot start.`,
          };
    }
    const opaque = covered.filter(({ inputSchema }) => !inputSchema);
    if (opaque.length) {
      const cause =
        opaque.find(({ problem }) => problem)?.problem ?? 'Such a schema is not known offline.';
      yield {
        severity: 'warning',
        code: 'when_not_checked',
        agent,
        at: [...at, 'any'],
        message: `${quote(when.any)} was not checked against ${names(opaque)}. ${cause}`,
        fix: 'Make sure that the tool has this field, or the agent will not start.',
      };
    }
  }
}
