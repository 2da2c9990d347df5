import { json } from 'node:stream/consumers';

// The filter in hook.json starts this script only for a `git push`.
const { tool } = await json(process.stdin);

if (/\s(--force|-f|\+\S+)(\s|$)/.test(tool.arguments.command)) {
  const reason = "A forced push can overwrite other people's work. Use --force-with-lease.";
  console.log(JSON.stringify({ decision: 'deny', reason }));
}
