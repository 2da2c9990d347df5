import { basename } from 'node:path';
import { json } from 'node:stream/consumers';

// The regex in hook.json says which paths are protected. Raw starts this script only for a call
// that touches one, so all that is left to do is to refuse.
const { tool } = await json(process.stdin);
const names = tool.effects.files.map(({ path }) => basename(path)).join(', ');

// A reason may be 1024 bytes at most.
const reason = `This change touches a protected file (it covers ${names.slice(0, 200)}). Ask the user to make it.`;
console.log(JSON.stringify({ decision: 'deny', reason }));
