import { json } from 'node:stream/consumers';
import { findRemoval } from './removals.mjs';

// The regex in hook.json only decides whether this script starts. The script then tells a command
// from a mention: `sudo rm x` is denied and `grep rm notes.txt` is not.
const { tool } = await json(process.stdin);
const { command = '', shell = tool.name } = tool.arguments;
const removal = findRemoval(command, /powershell|pwsh/i.test(shell));

if (removal) {
  const reason = `This command removes files (${removal}). Ask the user to run it instead.`;
  console.log(JSON.stringify({ decision: 'deny', reason }));
}
