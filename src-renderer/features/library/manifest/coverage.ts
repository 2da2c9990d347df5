import { compileGlob } from '#shared/raw/glob.ts';
import type { ConditionSource } from '#shared/raw/manifest.ts';
import { listWords, plural } from '#shared/text.ts';
import { conditionSchema, scalarPaths } from '#shared/raw/tools/schema-walk.ts';
import type { Tool } from '#shared/raw/tools/tool.ts';

export function coveredBy(match: string, tools: Tool[]): Tool[] {
  const covers = compileGlob(match || undefined);
  return tools.filter(({ identity }) => covers(identity));
}

export function describeTools(tools: Tool[]): string {
  const names = listWords(
    tools.map(({ name }) => name),
    'and',
    6,
  );
  return tools.length ? `${plural(tools.length, 'tool')}: ${names}` : 'no known tool';
}

/** A pattern for each family of tools, then each tool's own identity. */
export function matchChoices(tools: Tool[]): string[] {
  const identities = tools.map(({ identity }) => identity);
  const families = identities
    .filter((identity) => identity.includes('/'))
    .map((identity) => identity.replace(/[^/]*$/, '*'));
  return [...new Set([...families, 'mcp/*', ...identities])];
}

export interface FieldChoice {
  source: ConditionSource;
  any: string;
  /** Those of the covered tools that have this field. Raw needs it in all of them. */
  tools: Tool[];
}

/** The fields that a condition on these tools could read, the most widely shared first. */
export function fieldChoices(covered: Tool[]): FieldChoice[] {
  const choices: FieldChoice[] = [];
  for (const tool of covered) {
    for (const source of tool.sources) {
      for (const any of scalarPaths(conditionSchema(tool, source) ?? {})) {
        const known = choices.find((choice) => choice.source === source && choice.any === any);
        if (known) known.tools.push(tool);
        else choices.push({ source, any, tools: [tool] });
      }
    }
  }
  return choices.sort((a, b) => b.tools.length - a.tools.length);
}
