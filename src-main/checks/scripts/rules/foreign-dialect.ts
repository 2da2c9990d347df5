import { FOREIGN_REQUEST_NAMES } from '#shared/hooks/dialects.ts';
import { firstOfEach, type ScriptRule } from '../rule.ts';

const FOREIGN_NAME = new RegExp(`\\b(${Object.keys(FOREIGN_REQUEST_NAMES).join('|')})\\b`, 'g');
const FOREIGN_DECISION = /decision\\?["']?\s*[:=]\s*\\?["']block\b/;
const COMMENT_LINE = /^[ \t]*(#|\/\/).*/gm;

/** Whether the name is only a variable of the script's own, as in `tool_name = request[…]`. */
function isOwnVariable(text: string, name: string): boolean {
  return new RegExp(`\\b${name}\\s*=(?!=)`).test(text) && !new RegExp(`["'.]${name}\\b`).test(text);
}

/** It needs only the text, so it also serves languages that have no reader. */
export const foreignDialect: ScriptRule<{ text: string }> = {
  code: 'foreign_dialect',
  examples: {
    wrong: [{ 'a.sh': 'jq .tool_input.command' }, { 'a.py': `print('{"decision": "block"}')` }],
    right: [{ 'a.sh': 'tool_name=$(jq .tool.name)' }, { 'a.py': '# This was tool_input.' }],
  },
  *check(script) {
    const text = script.text.replace(COMMENT_LINE, (line) => ' '.repeat(line.length));
    for (const { 0: name, index } of firstOfEach([...text.matchAll(FOREIGN_NAME)], String)) {
      if (isOwnVariable(text, name)) continue;
      yield {
        offset: index,
        message: `${name} belongs to another agent's hook protocol; Raw has ${FOREIGN_REQUEST_NAMES[name]}.`,
        fix: "Use Raw's form.",
      };
    }
    const decision = FOREIGN_DECISION.exec(text);
    if (!decision) return;
    yield {
      offset: decision.index,
      message: 'The decision "block" belongs to another agent; Raw knows "deny" and "continue".',
      fix: 'Write "deny".',
    };
  },
};
