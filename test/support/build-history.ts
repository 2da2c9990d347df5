import { RawHistory } from './raw-history.ts';

const DAY_MS = 86_400_000;
export const DENY_REASON = 'Ask before deleting files';

/** Made-up commands, as text only; `#` becomes a number, so that about half of them are unique. */
const COMMANDS = [
  'npm test',
  'git status --short',
  'git diff --stat',
  'npm run build && npm run lint',
  'ls -la src/area#',
  'grep -rn "symbol#" src --include=*.ts | head -40',
  'npx vitest run test/unit#.test.ts --reporter=dot',
  'find . -name "*.orig" -newer build/stamp# -print',
  'git commit -am "Handle case # in the parser"',
];
const REMOVALS = ['rm -r out/cache#', 'cd build; rm stale#.log'];

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * Writes a month of made-up history into `home`, with a little over two receipts a call, and returns
 * its `path` and what it holds. Its hooks are local/guard, local/audit, local/format and local/notify,
 * and its agents coder and reviewer. `commands` replaces the made-up shell commands.
 */
export function buildHistory(
  home,
  { calls = 2000, seed = 1, now = Date.now(), commands, ...options } = {},
) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const counts = { receipts: 0, calls: 0, denied: 0, errors: 0, conversations: 0 };
  const history = new RawHistory(home, options);

  function ran(name, typicalMs, fields = {}) {
    counts.receipts++;
    if (fields.outcome === 'denied') counts.denied++;
    if (fields.outcome === 'error') counts.errors++;
    const spread = Math.exp((random() + random() + random() - 1.5) * 0.9);
    return { id: `local/${name}`, durationMs: Math.round(typicalMs * spread), ...fields };
  }

  function pickCall() {
    const kind = random();
    const path = `src/module${below(400)}.ts`;
    const numbered = (list) => pick(list).replace('#', below(1_000_000));
    if (kind < 0.0005)
      return ['bash', { command: `cat > notes.txt <<EOF\n${'a line of notes\n'.repeat(5000)}EOF` }];
    if (kind < 0.6)
      return [
        'bash',
        { command: commands ? pick(commands) : numbered(kind < 0.015 ? REMOVALS : COMMANDS) },
      ];
    if (kind < 0.85) return ['read_file', { path }];
    return ['edit_file', { path, old_string_bytes: 10, new_string_bytes: 12 }];
  }

  function addCall(talk, compacted) {
    const id = `call-${++counts.calls}`;
    const [name, args] = pickCall();
    const identity = `builtin/${name}`;
    talk.now += 300 + below(4700);
    if (name === 'bash' && /(^|[;&|()\n])\s*rm(\s|$)/.test(args.command)) {
      return talk.call(identity, args, {
        id,
        pre: [ran('guard', 40, { outcome: 'denied' })],
        reason: DENY_REASON,
      });
    }
    const failed = random() < 0.03;
    const [pre, post] = [[ran('audit', 8)], [ran('audit', 8)]];
    if (name === 'edit_file' && !failed) {
      const broke = random() < 0.05;
      post.push(
        broke
          ? ran('format', 300, { outcome: 'error', code: 'exit' })
          : ran('format', 850, { message: `Formatted ${args.path}` }),
      );
    }
    if (name === 'edit_file' && !compacted) {
      const full = { path: args.path, old_string: 'let a = 1;', new_string: 'const a = 1;' };
      talk.context({ role: 'assistant', toolCalls: [{ id, name, arguments: full }] });
    }
    const exitCode = args.command === 'npm test' && counts.calls % 3 === 0 ? 1 : undefined;
    talk.call(identity, args, { id, pre, post, failed, exitCode });
  }

  history.db.exec('BEGIN');
  while (counts.calls < calls) {
    const title = `Fix task ${++counts.conversations}`;
    const id = Array.from({ length: 4 }, () =>
      below(2 ** 32)
        .toString(16)
        .padStart(8, '0'),
    ).join('-');
    const agent = random() < 0.8 ? 'coder' : 'reviewer';
    const talk = history.conversation({ id, title, agent, at: now - DAY_MS - below(29 * DAY_MS) });
    const compacted = random() < 0.5;
    talk.turn = undefined;
    talk.receipt('local/notify', 'SessionStart', ran('notify', 30));
    for (let turn = below(5); turn >= 0 && counts.calls < calls; turn--) {
      talk.turn = `${id.slice(0, 8)}-${turn}`;
      talk.user(title);
      for (let left = below(29); left >= 0 && counts.calls < calls; left--)
        addCall(talk, compacted);
      talk.receipt('local/notify', 'Stop', ran('notify', 30, { message: 'Turn finished' }));
    }
  }
  history.db.exec('COMMIT');
  history.close();
  return { path: history.path, ...counts };
}

/**
 * Writes one conversation of `calls` calls of `bytes` each: shell commands, and writes whose text is
 * only in the model's context. One more write has been compacted away. Returns it, still open.
 */
export function buildLongCalls(home, { calls, bytes }) {
  const talk = new RawHistory(home).conversation();
  const hooks = { pre: ['local/audit'], post: ['local/audit'] };
  for (let call = 1; call <= calls; call++) {
    const text = `${call} `.padEnd(bytes, 'a line of notes\n');
    const [id, path] = [`call-${call}`, `notes${call}.txt`];
    const [name, args] =
      call % 2 ? ['write_file', { path, content: text }] : ['bash', { command: text }];
    talk.context({ role: 'assistant', toolCalls: [{ id, name, arguments: args }] });
    const shown = name === 'bash' ? args : { path, content_bytes: bytes };
    talk.call(`builtin/${name}`, shown, { id, ...hooks });
  }
  return talk.call('builtin/write_file', { path: 'gone.txt', content_bytes: 1 }, { id: 'gone' });
}
