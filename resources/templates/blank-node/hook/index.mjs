import { json } from 'node:stream/consumers';

// Raw sends one JSON request on stdin. Stdout is for the reply alone: debug with console.error.
const request = await json(process.stdin);
// Only some calls of builtin/process have a command.
const command = request.tool.arguments.command ?? '';

// Put your own test here. Printing nothing lets the call continue.
if (command.includes('--no-verify')) {
  const reason = "Do not skip Git's hooks. Fix what they report.";
  console.log(JSON.stringify({ decision: 'deny', reason }));
}
