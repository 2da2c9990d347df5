export const SETTINGS_FILES = {
  'claude-code': '.claude/settings.json',
  codex: '.codex/hooks.json',
  'gemini-cli': '.gemini/settings.json',
};

/** One group of an event's list, with one command. */
export const group = (command, { matcher, ...handler } = {}) => [
  { matcher, hooks: [{ type: 'command', command, ...handler }] },
];
