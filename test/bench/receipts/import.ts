import { DatabaseSync } from '@photostructure/sqlite';
import { openApp } from '../../support/app.ts';
import { TestHome } from '../../support/home.ts';
import { timed } from '../measure.ts';

/** The baseline for an import: reading and JSON-parsing every row of Raw's table. */
export async function timeReading(store) {
  const db = new DatabaseSync(store, { readOnly: true });
  const rows = db.prepare(
    'SELECT session_id, sequence, created_at, kind, payload_json FROM history',
  );
  rows.setReturnArrays(true);
  const time = await timed(() => {
    for (const row of rows.iterate()) if (row[4][0] !== '@') JSON.parse(row[4]);
  });
  db.close();
  return time;
}

export async function firstImport(store) {
  const home = new TestHome();
  const { app, call } = openApp(home);
  const start = performance.now();
  const { added } = await call('receipts.sync', { store });
  const time = performance.now() - start;
  await app.close();
  return { home, time, added };
}

/** Unless `unchanged`, Raw's file counts as written to, so every conversation has to be looked at. */
export async function timeIdleSync(home, call, store, { unchanged }) {
  if (!unchanged) {
    const db = new DatabaseSync(`${home.stateDir}/receipts.sqlite`);
    db.exec('UPDATE stores SET fingerprint = NULL');
    db.close();
  }
  return timed(() => call('receipts.sync', { store }));
}
