export default `
-- A run of one conversation's calls. Its revision rises when they change.
CREATE TABLE call_blocks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation INTEGER NOT NULL,
  number INTEGER NOT NULL,
  revision INTEGER NOT NULL DEFAULT 1,
  UNIQUE (conversation, number)
);
INSERT INTO call_blocks (conversation, number) SELECT DISTINCT conversation, sequence / 4096 FROM calls;

-- A revision of a block, packed as columns with each call's risks. It can be made again.
CREATE TABLE judged_blocks (
  block INTEGER PRIMARY KEY,
  revision INTEGER NOT NULL,
  basis TEXT NOT NULL,    -- what the risks depend on besides the calls: the engine and the folders
  verdicts TEXT NOT NULL, -- a JSON list, into which the column "verdict" points
  data BLOB NOT NULL
);
`;
