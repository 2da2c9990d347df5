export default `
-- Rows up to synced_to have been seen. read_to is lower while they are being read again.
ALTER TABLE conversations ADD read_to INTEGER NOT NULL DEFAULT 0;
-- The time of the row at synced_to. Another time there means that Raw's history was set back.
ALTER TABLE conversations ADD synced_at INTEGER;
-- What Raw wrote after being set back reuses sequences, so it is a conversation of its own.
-- These are the start of Raw's conversation, and the last row before this part of it.
ALTER TABLE conversations ADD origin INTEGER;
ALTER TABLE conversations ADD begins_after INTEGER NOT NULL DEFAULT 0;
-- What is older was deleted, and a sync leaves it out.
ALTER TABLE conversations ADD pruned_before INTEGER NOT NULL DEFAULT 0;

-- The sequence of the row at which the tool started.
ALTER TABLE calls ADD started INTEGER;

-- Rows of Raw's history whose blob could not be read, and may be there later.
CREATE TABLE gaps (
  conversation INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  PRIMARY KEY (conversation, sequence)
) WITHOUT ROWID;

-- One ID can name a different hook in each config.
DROP TABLE latest;
CREATE TABLE latest (
  hook TEXT NOT NULL,
  config_path TEXT NOT NULL,
  at INTEGER NOT NULL,
  conversation INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  PRIMARY KEY (hook, config_path)
) WITHOUT ROWID;
INSERT INTO latest
  SELECT s.hook, coalesce(c.config_path, ''), max(r.at), r.conversation, r.sequence
  FROM receipts r JOIN shapes s ON s.id = r.shape JOIN conversations c ON c.id = r.conversation
  GROUP BY 1, 2;

-- Version 1 misread some rows, so the next sync reads again all that has not been deleted.
CREATE TEMP VIEW synced_rows AS
  SELECT conversation, sequence, at
  FROM (SELECT conversation, sequence, at FROM receipts
    UNION ALL SELECT conversation, sequence, at FROM calls)
  JOIN conversations c ON c.id = conversation WHERE sequence <= c.synced_to;
UPDATE conversations SET read_to = synced_to;
UPDATE conversations SET read_to = 0, synced_to = newest.sequence, synced_at = newest.at
  FROM (SELECT conversation, max(sequence) AS sequence, at FROM synced_rows GROUP BY 1) newest
  WHERE id = newest.conversation;
UPDATE conversations SET pruned_before = oldest.at
  FROM (SELECT conversation, min(at) AS at FROM synced_rows GROUP BY 1) oldest
  WHERE id = oldest.conversation AND (SELECT value FROM meta WHERE key = 'prunes') > 0;
DROP VIEW synced_rows;
UPDATE stores SET fingerprint = NULL;
`;
