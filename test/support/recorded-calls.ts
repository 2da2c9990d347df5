import { join } from 'node:path';
import { Database } from '#main/history/db/database.ts';
import { callRecords } from '#main/history/db/records.ts';
import { Texts } from '#main/history/db/texts.ts';

/** The calls in a home's database, in order, each with the fullest arguments that are known. */
export function recordedCalls(home) {
  const db = new Database(join(home.stateDir, 'receipts.sqlite'), { readOnly: true });
  const texts = new Texts(db);
  const calls = callRecords(db, '1').map((call) => ({
    ...call,
    cwd: db.value('SELECT cwd FROM conversations WHERE id = ?', call.conversation),
    replayable: call.fullArguments !== null,
    arguments: JSON.parse(texts.read(call.fullArguments ?? call.arguments) ?? 'null'),
  }));
  db.close();
  return calls;
}
