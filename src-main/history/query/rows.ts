import type { Outcome } from '#shared/hooks/receipt.ts';
import { oneLine, summarizeArguments } from '#shared/receipts/summary.ts';
import type { ReceiptRow, Source, StoredReceipt } from '#shared/receipts/timeline.ts';
import type { Database } from '../db/database.ts';

type Optional = string | null;
type Row = [
  key: number,
  id: string,
  event: string,
  outcome: Outcome,
  durationMs: number,
  at: number,
  message: Optional,
  code: Optional,
  reason: Optional,
  agent: Optional,
  tool: Optional,
  subject: Optional,
  source: Source,
  snapshot: Optional,
  sequence: number,
  call: number | null,
  conversation: string,
  startedAt: number,
  title: Optional,
  cwd: Optional,
  configPath: Optional,
];

const textOf = (column: string) => `(SELECT text FROM texts WHERE id = r.${column})`;

const BY_KEYS = `
  SELECT json_array(r.id, s.hook, s.event, s.outcome, r.duration_ms, r.at, ${textOf('message')}, s.code,
    ${textOf('reason')}, s.agent, s.tool, ${textOf('subject')}, s.source, s.snapshot, r.sequence, r.call,
    c.key, c.started_at, c.title, c.cwd, c.config_path)
  FROM json_each(?) wanted
  CROSS JOIN receipts r ON r.id = wanted.value
  CROSS JOIN shapes s ON s.id = r.shape
  CROSS JOIN conversations c ON c.id = r.conversation`;

function toReceipt(row: Row): StoredReceipt {
  const [key, id, event, outcome, durationMs, at, message, code, reason, agent, ...rest] = row;
  const [tool, subject, source, snapshot, sequence, call, ...conversation] = rest;
  const [conversationId, startedAt, title, cwd, configPath] = conversation;
  return {
    id,
    event,
    outcome,
    durationMs,
    at,
    message: message ?? undefined,
    code: code ?? undefined,
    reason: reason ?? undefined,
    agent: agent ?? undefined,
    tool:
      tool === null
        ? undefined
        : { identity: tool, arguments: subject ? JSON.parse(subject) : undefined },
    input: tool === null ? (subject ?? undefined) : undefined,
    source,
    snapshot: snapshot ?? undefined,
    conversation: {
      id: conversationId,
      startedAt,
      title: title ?? undefined,
      cwd: cwd ?? undefined,
      configPath: configPath ?? undefined,
    },
    sequence,
    call: call ?? undefined,
    key,
  };
}

/** The receipts with these keys, in that order. One that has been pruned is left out. */
export function readReceipts(db: Database, keys: number[]): StoredReceipt[] {
  return db
    .rows<[string]>(BY_KEYS, JSON.stringify(keys))
    .map(([row]) => toReceipt(JSON.parse(row)));
}

export function readRows(db: Database, keys: number[]): ReceiptRow[] {
  return readReceipts(db, keys).map(({ tool, input, ...facts }) => ({
    ...facts,
    tool: tool?.identity,
    summary: tool ? summarizeArguments(tool.arguments) : input && oneLine(input),
  }));
}

/** Each hook's newest receipt. Free text is left out, because masking it would need the keychain. */
export function readLatest(db: Database): ReceiptRow[] {
  const keys = db.json<number[]>(
    'SELECT json_group_array(r.id) FROM latest CROSS JOIN receipts r USING (conversation, sequence)',
  );
  return readRows(db, keys).map(({ message, reason, summary, conversation, ...facts }) => ({
    ...facts,
    conversation: { id: conversation.id, startedAt: conversation.startedAt },
  }));
}
