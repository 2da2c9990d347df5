// Makes one editor request in a process of its own, for those that have no command: CHANNEL JSON.
import { handlers } from '#main/api/editor.ts';
import { App } from '#main/platform/app/app.ts';
import { describeError } from '#main/platform/files/describe-error.ts';

const [channel, input] = process.argv.slice(2);
const app = new App({ kind: 'cli', root: '' }, process.env);
const answer = await handlers[channel](JSON.parse(input), { app }).then(
  (value) => ({ value }),
  (error) => ({ error: describeError(error) }),
);
console.log(JSON.stringify(answer));
