import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { onCleanUp } from './home.ts';

const SCHEMA = `
  PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
  CREATE TABLE store_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE workspaces (id TEXT PRIMARY KEY, canonical_path TEXT NOT NULL UNIQUE, display_path TEXT NOT NULL);
  CREATE TABLE sessions (id TEXT PRIMARY KEY, workspace_id TEXT NOT NULL, title TEXT NOT NULL,
    created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL, agent_name TEXT, config_path TEXT);
  CREATE TABLE history (session_id TEXT NOT NULL, sequence INTEGER NOT NULL, created_at INTEGER NOT NULL,
    kind TEXT NOT NULL, payload_json TEXT NOT NULL, status TEXT NOT NULL, PRIMARY KEY (session_id, sequence));
  CREATE TABLE model_context (session_id TEXT NOT NULL, position INTEGER NOT NULL, payload_json TEXT NOT NULL,
    PRIMARY KEY (session_id, position));
  CREATE TABLE payloads (id TEXT PRIMARY KEY, relative_path TEXT NOT NULL, byte_length INTEGER NOT NULL);
  INSERT INTO store_meta VALUES ('id', '00000000-0000-4000-8000-000000000000');`;

/** Raw's history database in a test home. It stays open, as a running Raw's does, until `close`. */
export class RawHistory {
  #statements = new Map();
  #conversations = 0;

  constructor(home, { path = join(home.root, 'state/raw/sessions.sqlite'), version = 6 } = {}) {
    mkdirSync(dirname(path), { recursive: true });
    this.home = home;
    this.path = path;
    this.db = new DatabaseSync(path, { timeout: 10_000 });
    this.db.exec(`${SCHEMA} PRAGMA user_version = ${version}`);
    onCleanUp(() => this.close());
  }

  run(sql, ...values) {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.db.prepare(sql));
    this.#statements.get(sql).run(...values);
  }

  conversation({
    id = `conversation-${++this.#conversations}`,
    title = 'Fix the build',
    agent = 'coder',
    cwd = this.home.project,
    configPath = this.home.configPath,
    at = Date.now() - 3_600_000,
  } = {}) {
    this.run('INSERT OR IGNORE INTO workspaces VALUES (?, ?, ?)', cwd, cwd, cwd);
    const session = [id, cwd, title, at, at, agent, configPath];
    this.run('INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)', ...session);
    return new RawConversation(this, id, at);
  }

  /** Stores `text` as a blob and returns its ID. */
  blob(text, relativePath) {
    const id = createHash('sha256').update(text).digest('hex');
    const path = relativePath ?? `payloads/${id}.json`;
    mkdirSync(dirname(join(dirname(this.path), path)), { recursive: true });
    writeFileSync(join(dirname(this.path), path), text);
    this.run('INSERT OR IGNORE INTO payloads VALUES (?, ?, ?)', id, path, Buffer.byteLength(text));
    return id;
  }

  /** A string is stored as it is; a large value goes to a blob, as in Raw. */
  encode(payload) {
    if (typeof payload === 'string') return payload;
    const text = JSON.stringify(payload);
    return text.length > 65_536 ? `@payload:${this.blob(text)}` : text;
  }

  close() {
    if (this.db.isOpen) this.db.close();
  }
}

const nameOf = (identity) => identity.split('/').at(-1);

function callDisplay(id, identity, args, started) {
  return { id, name: nameOf(identity), identity, started, arguments: args };
}

/** `failed` is the tool's failure, which `exitCode` is not. The preview has a segment for each line. */
function resultDisplay(id, identity, { code, text, exitCode, failed = code !== undefined } = {}) {
  const segments = text?.split('\n').map((line) => ({ kind: 'text', text: line })) ?? [];
  const success = exitCode ? 'exit' : 'ok';
  const failure = code?.endsWith('denied') ? 'denied' : 'error';
  const status = failed ? failure : success;
  const name = nameOf(identity);
  return { id, name, identity, status, failed: status !== 'ok', code, exitCode, segments };
}

/** Appends rows to one conversation. Set `turn` and `now` between rows as needed. */
class RawConversation {
  turn = 'turn-1';
  sequence = 0;
  #position = 0;
  #calls = 0;

  constructor(history, id, now) {
    Object.assign(this, { history, id, now });
  }

  row(kind, payload) {
    const text = this.history.encode(
      typeof payload === 'string' ? payload : { ...payload, turnId: this.turn },
    );
    const row = [this.id, ++this.sequence, this.now, kind, text];
    this.history.run("INSERT INTO history VALUES (?, ?, ?, ?, ?, 'complete')", ...row);
    return this;
  }

  receipt(id, event, { outcome = 'continued', durationMs = 10, ...rest } = {}) {
    this.now += durationMs;
    return this.row('hook_event', { id, event, outcome, durationMs, ...rest });
  }

  user(input) {
    return this.row('user', { input });
  }

  toolCall(id, identity, args, { started = true } = {}) {
    return this.row('tool_call', { display: callDisplay(id, identity, args, started) });
  }

  toolResult(id, identity, ending) {
    return this.row('tool_result', { display: resultDisplay(id, identity, ending) });
  }

  /** An editor is told of every call of a step before any of them is gated. */
  editorCall(id, identity, rawInput, shown = rawInput) {
    const display = callDisplay(id, identity, shown, false);
    return this.row('tool_call', { display, update: { toolCallId: id, rawInput } });
  }

  editorStart(id, identity, rawInput, shown = rawInput) {
    const update = { toolCallId: id, status: 'in_progress', rawInput };
    return this.row('acp_update', { display: callDisplay(id, identity, shown, true), update });
  }

  /** `neverStarted` is the normalised arguments of a call that did not start. */
  editorResult(id, identity, { neverStarted, ...ending } = {}) {
    const display = resultDisplay(id, identity, ending);
    const rawOutput = { code: ending.code, content: [{ type: 'text', text: ending.text ?? '' }] };
    const call = neverStarted && callDisplay(id, identity, neverStarted, false);
    return this.row('tool_result', { display, call, update: { toolCallId: id, rawOutput } });
  }

  /**
   * A whole call. `pre` and `post` are its receipts, each a hook's ID or `{ id, outcome, … }`.
   * A `pre` receipt that is not `continued` blocks it, and `reason` is then the deny reason.
   * `job` has the `pre` and `post` of a background command's job.
   */
  call(
    identity,
    args,
    {
      pre = [],
      post = [],
      job = {},
      failed = false,
      exitCode,
      reason,
      id = `call-${++this.#calls}`,
    } = {},
  ) {
    const write = (event, receipt) =>
      this.receipt(receipt.id ?? receipt, event, receipt.id ? receipt : {});
    for (const receipt of pre) write('PreToolUse', receipt);
    const code = { denied: 'hook_denied', error: 'hook_error' }[pre.at(-1)?.outcome];
    this.toolCall(id, identity, args, { started: !code });
    if (code) return this.toolResult(id, identity, { code, text: reason });
    for (const receipt of job.pre ?? []) write('PreToolUse', receipt);
    for (const receipt of job.post ?? []) write('PostToolUse', receipt);
    for (const receipt of post) write(failed ? 'PostToolUseFailure' : 'PostToolUse', receipt);
    return this.toolResult(id, identity, { failed, exitCode });
  }

  /** Appends a message to what the model sees. */
  context(message) {
    const row = [this.id, this.#position++, this.history.encode(message)];
    this.history.run('INSERT INTO model_context VALUES (?, ?, ?)', ...row);
    return this;
  }
}
