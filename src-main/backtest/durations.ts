import { openForReading } from '#main/receipts/db/open.ts';

const RECENT_RUNS = 200;
/** How many receipts back from a hook's last to look, so that a rare hook costs no full scan. */
const LOOK_BACK = 20_000;

const MEAN = `
  WITH newest AS (
    SELECT max(r.id) AS id FROM latest l JOIN receipts r USING (conversation, sequence)
    WHERE l.hook IN (SELECT value FROM json_each(?1)))
  SELECT avg(duration_ms) FROM (
    SELECT duration_ms FROM receipts
    WHERE id BETWEEN (SELECT id FROM newest) - ${LOOK_BACK} AND (SELECT id FROM newest)
      AND shape IN (SELECT id FROM shapes
        WHERE hook IN (SELECT value FROM json_each(?1)) AND event LIKE '%ToolUse%')
    ORDER BY id DESC LIMIT ${RECENT_RUNS})`;

/** Each hook's mean time over its recent tool events, in Raw or on the bench; none if it has had none. */
export function meanDurations(path: string, hooks: { ids: string[] }[]): (number | undefined)[] {
  const db = openForReading(path);
  try {
    return hooks.map(({ ids }) => db?.value<number>(MEAN, JSON.stringify(ids)));
  } finally {
    db?.close();
  }
}
