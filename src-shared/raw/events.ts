export const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'Stop',
  'SessionEnd',
] as const;

export type HookEvent = (typeof HOOK_EVENTS)[number];

export const EVENT_SUMMARIES: Record<HookEvent, string> = {
  SessionStart: 'A conversation starts or resumes',
  UserPromptSubmit: 'Before a prompt reaches the model',
  PreToolUse: 'Before a tool runs',
  PostToolUse: 'After a tool succeeds',
  PostToolUseFailure: 'After a tool fails',
  Stop: 'A turn ends',
  SessionEnd: 'The conversation closes',
};

export function isHookEvent(name: unknown): name is HookEvent {
  return HOOK_EVENTS.includes(name as HookEvent);
}

/** A gate can block the action; every other event is a notification. */
export function isGate(event: string): boolean {
  return event === 'PreToolUse' || event === 'UserPromptSubmit';
}

export function isToolEvent(event: string): boolean {
  return event === 'PreToolUse' || event === 'PostToolUse' || event === 'PostToolUseFailure';
}
