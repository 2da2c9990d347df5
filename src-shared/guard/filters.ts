import { LIMITS, type Condition, type Subscription } from '../raw/manifest.ts';
import { BUILTIN_TOOLS } from '../raw/tools/builtins.ts';
import { COMMAND_TOOLS, READING_TOOLS } from './call.ts';
import type { Guard } from './guard.ts';
import type { Pattern } from './rule.ts';

const FLAGS = '(?is)';
const MAX_REGEX_BYTES = 1024;

/** Ways to put a word together, or to reorder words, so that no cue shows in the command. */
const DISGUISES = [
  '[$`]',
  '\\\\[\\w\\r\\n-]',
  `[\\w.-][\\\\'"]+[\\w.-]`,
  '\\{\\S*,',
  'xargs|parallel|printf.*%|\\{\\}\\w|[\\w.]\\{\\}',
  // The engine denies what is too long or too deep to judge.
  '^.{1000}',
];

/** As few regexes as hold all the cues. Cues are ASCII, so their length is their size in bytes. */
function packed(cues: string[]): string[] {
  const regexes: string[] = [];
  for (const cue of new Set(cues)) {
    const roomy = regexes.findIndex((regex) => regex.length + 1 + cue.length <= MAX_REGEX_BYTES);
    if (roomy < 0) regexes.push(FLAGS + cue);
    else regexes[roomy] += `|${cue}`;
  }
  return regexes;
}

/** No cue at all means no subscription, and the cue `.` one with no condition. */
function subscribe(match: string, field: Omit<Condition, 'regex'>, cues: string[]): Subscription[] {
  if (cues.includes('.')) return [{ name: 'PreToolUse', match }];
  return packed(cues).map((regex) => ({ name: 'PreToolUse', match, when: { ...field, regex } }));
}

function subscriptions(patterns: Pattern[], commandCues: string[]): Subscription[] {
  const pathCues = (...kinds: string[]) =>
    patterns.filter(({ on }) => kinds.some((kind) => on.includes(kind))).flatMap((p) => p.pathCues);
  const argument = (any: string) => ({ source: 'arguments' as const, any });
  const editors = BUILTIN_TOOLS.filter(({ sources }) => sources.includes('effects'));
  const folderCues = commandCues.includes('.') ? [] : pathCues('read', 'write', 'delete');
  return [
    ...[...COMMAND_TOOLS].flatMap(([tool, folderField]) => [
      ...subscribe(tool, argument('command'), commandCues),
      ...subscribe(tool, argument(folderField), folderCues),
    ]),
    ...READING_TOOLS.flatMap((tool) => subscribe(tool, argument('path'), pathCues('read'))),
    ...editors.flatMap(({ identity }) =>
      subscribe(identity, { source: 'effects', any: 'files[*].path' }, pathCues('write', 'delete')),
    ),
  ];
}

/**
 * The `events` of a guard's `hook.json`: they start it for every call that it could act on, and
 * for few others. Each names one built-in tool, so they bind on any agent.
 */
export function filtersFor({ active }: Guard): Subscription[] {
  const patterns = active.flatMap(({ rule }) => rule.patterns);
  if (patterns.length === 0) {
    // Raw wants one subscription, and no command is empty.
    return subscribe('builtin/bash', { source: 'arguments', any: 'command' }, ['^$']);
  }
  const filtered = subscriptions(patterns, [...DISGUISES, ...patterns.flatMap(({ cues }) => cues)]);
  if (filtered.length <= LIMITS.subscriptions) return filtered;
  const tools = new Set(filtered.map(({ match }) => match));
  return [...tools].map((match) => ({ name: 'PreToolUse', match }));
}
