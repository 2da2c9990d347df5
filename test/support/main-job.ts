const GUARD = `
import { json } from 'node:stream/consumers';
const { event, tool } = await json(process.stdin);
const reply = event === 'PreToolUse'
  ? { decision: 'deny', reason: 'Ask before deleting' }
  : { message: tool.name + ' failed' };
console.log(JSON.stringify(reply));
`;

/** A config whose formatting any rewrite would disturb. */
export const configWith = (list) =>
  `\uFEFF{\r\n\t"models": {"m": {"api_key": "sk-1", "max": 1e3}},\r\n\t"agents": {"coder": {\r\n\t\t"model": "m", "later": 1.50,\r\n\t\t"tools": {"use": ["builtin/bash"]},\r\n\t\t"hooks": {"use": ${list}}\r\n\t}}\r\n}`;

/** An agent with `local/audit`, and a removal guard that it does not list yet. */
export function writeGuardAndAudit(home) {
  home.write(home.configPath, configWith('["local/audit"]'));
  home.hook('audit');
  const when = { source: 'arguments', any: 'command', regex: '(^|[;&|()\\n])\\s*rm(\\s|$)' };
  home.hook('guard', {
    events: [{ name: 'PreToolUse', match: 'builtin/bash', when }, { name: 'PostToolUseFailure' }],
    command: 'node',
    args: ['./index.mjs'],
    files: { 'index.mjs': GUARD },
  });
}
