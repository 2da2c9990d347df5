export const SEGMENT = '[a-z][a-z0-9_-]*';
export const MAX_NAME_BYTES = 64;

export type OwnScope = 'local' | 'agent';
export type HookScope = OwnScope | 'pkg' | 'pkgdep';

export type HookRef =
  | { scope: OwnScope; name: string }
  | { scope: 'pkg'; alias: string; name: string }
  | { scope: 'pkgdep'; alias: string; dependency: string; name: string };

const WHOLE_SEGMENT = new RegExp(`^${SEGMENT}$`);

export function isSegment(text: string): boolean {
  return WHOLE_SEGMENT.test(text);
}

/** Parses the ID of a hook or, since they share a grammar, of a tool, skill or exported agent. */
export function parseRef(
  id: string,
  kind: 'hooks' | 'tools' | 'skills' | 'agents' | 'mcp' = 'hooks',
): HookRef | undefined {
  const [scope, ...parts] = id.split('/');
  const [alias = '', dependency = ''] = parts;
  const name = parts.at(-1) ?? '';
  if (!parts.every(isSegment)) return undefined;
  if (scope === 'local' || scope === 'agent')
    return parts.length === 1 ? { scope, name } : undefined;
  if (parts.at(-2) !== kind) return undefined;
  if (scope === 'pkg' && parts.length === 3) return { scope, alias, name };
  if (scope === 'pkgdep' && parts.length === 4) return { scope, alias, dependency, name };
  return undefined;
}

export const ID_FORMS =
  'local/NAME, agent/NAME or pkg/ALIAS/hooks/NAME, where a name is a lower-case letter followed by letters, digits, _ or -';
