import type { Conversation } from '#shared/receipts/timeline.ts';
import type { Database } from './database.ts';

/**
 * Finds or adds a conversation. Its ID and start identify it, so it is the same one in a copy of
 * Raw's history or in an export. `syncedTo` is the last of its rows that was read from Raw.
 */
export function saveConversation(
  db: Database,
  { id: key, startedAt, title, cwd, configPath }: Conversation,
): { id: number; syncedTo: number } {
  const [id = 0, syncedTo = 0] = db.row<[number, number]>(
    `INSERT INTO conversations (key, started_at, title, cwd, config_path) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET
       title = coalesce(excluded.title, title),
       cwd = coalesce(excluded.cwd, cwd),
       config_path = coalesce(excluded.config_path, config_path)
     RETURNING id, synced_to`,
    key,
    startedAt,
    title ?? null,
    cwd ?? null,
    configPath ?? null,
  );
  return { id, syncedTo };
}
