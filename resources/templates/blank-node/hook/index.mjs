import { json } from 'node:stream/consumers';

// Raw sends one JSON request on stdin. Stdout is for the reply alone: debug with console.error.
const request = await json(process.stdin);
console.error(`${request.event} in ${request.cwd}`);

// To block the call, reply { decision: 'deny', reason: 'Why, in words for the model' }.
// Only gates and Stop may send a decision; any event may send a message.
const reply = {};
console.log(JSON.stringify(reply));
