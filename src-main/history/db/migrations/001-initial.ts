export default `
CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('prunes', 0);

-- Histories that have been imported. The fingerprint is that of the files when last read to the end.
CREATE TABLE stores (path TEXT PRIMARY KEY, fingerprint TEXT) WITHOUT ROWID;

-- A row outlives its receipts, so that a sync does not bring back what was pruned.
CREATE TABLE conversations (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  title TEXT,
  cwd TEXT,
  config_path TEXT,
  synced_to INTEGER NOT NULL DEFAULT 0,
  UNIQUE (key, started_at)
);

-- Messages, reasons, prompts and arguments. Rows that repeat a text usually share one copy.
CREATE TABLE texts (id INTEGER PRIMARY KEY, searchable INTEGER NOT NULL, text TEXT NOT NULL);

-- The few combinations that a million receipts share.
CREATE TABLE shapes (
  id INTEGER PRIMARY KEY,
  hook TEXT NOT NULL,
  event TEXT NOT NULL,
  outcome TEXT NOT NULL,
  code TEXT,
  agent TEXT,
  tool TEXT,
  source TEXT NOT NULL,
  snapshot TEXT
);
CREATE INDEX shapes_by_hook ON shapes (hook, event, snapshot);

CREATE TABLE receipts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  at INTEGER NOT NULL,
  duration_ms INTEGER NOT NULL,
  shape INTEGER NOT NULL,
  message INTEGER, -- texts
  reason INTEGER,  -- texts
  subject INTEGER, -- texts: the call's arguments as JSON, or the prompt
  call INTEGER,    -- the sequence of its call
  waiting TEXT,    -- its turn, until the call's result or the prompt arrives
  io INTEGER,      -- texts: a test run's stdin, stdout and stderr as JSON
  UNIQUE (conversation, sequence)
);

CREATE TABLE latest (
  hook TEXT PRIMARY KEY,
  at INTEGER NOT NULL,
  conversation INTEGER NOT NULL,
  sequence INTEGER NOT NULL
) WITHOUT ROWID;

-- Runs of receipts packed as columns. A null in data means that they must be read from the rows.
CREATE TABLE blocks (number INTEGER PRIMARY KEY, revision INTEGER NOT NULL, data BLOB);

CREATE TABLE call_shapes (
  id INTEGER PRIMARY KEY,
  identity TEXT NOT NULL,
  agent TEXT,
  outcome TEXT NOT NULL,
  hook TEXT -- the one that blocked it
);

CREATE TABLE calls (
  conversation INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  at INTEGER NOT NULL,
  shape INTEGER NOT NULL,
  call_id TEXT NOT NULL,
  arguments INTEGER,      -- texts: as Raw's history shows them
  full_arguments INTEGER, -- texts: null when the call cannot be replayed
  waiting TEXT,           -- its turn, until the result arrives
  PRIMARY KEY (conversation, sequence)
) WITHOUT ROWID;
`;
