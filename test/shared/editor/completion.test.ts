import { describe, expect, test } from 'vitest';
import { ScriptAssistant } from '#shared/editor/completion/assistant.ts';
import { occasionsOf } from '#shared/editor/completion/suggestions.ts';
import { BUILTIN_TOOLS } from '#shared/raw/tools/builtins.ts';

const before = (match) => ({ name: 'PreToolUse', match });
const SHELLS = [before('builtin/bash'), before('builtin/process')];
const JS = 'const input = await json(process.stdin);\n';
const PY = 'data = json.load(sys.stdin)\n';

/** `‸` marks the cursor. */
function at(language, marked, events = SHELLS, tools = BUILTIN_TOOLS) {
  const occasions = occasionsOf(JSON.stringify({ events }), tools);
  const assistant = new ScriptAssistant(language, () => occasions);
  const [script, cursor] = [marked.replace('‸', ''), marked.indexOf('‸')];
  return {
    labels: assistant.complete(script, cursor, false)?.options.map(({ label }) => label),
    hover: assistant.explain(script, cursor),
  };
}

describe('completion', () => {
  test.each([
    ['javascript', `${JS}input.‸`, 'cwd'],
    ['javascript', `${JS}if (input?.tool?.arguments?.co‸) {}`, 'command'],
    ['javascript', `${JS}input['tool']["‸"]`, 'identity'],
    ['javascript', `${JS}const args = input.tool.arguments ?? {};\nargs.‸`, 'workdir'],
    ['javascript', `${JS}const { tool: { arguments: a = {} }, cwd } = input;\na.‸`, 'action'],
    ['javascript', `${JS}const { cwd, tool: { n‸ } } = input;`, 'name'],
    ['javascript', `const { tool } = JSON.parse(readFileSync(0, 'utf8'));\ntool.‸`, 'name'],
    [
      'javascript',
      `let s = '';\nfor await (const chunk of process.stdin) s += chunk;\nconst r = JSON.parse(s);\nr.‸`,
      'tool',
    ],
    ['javascript', 'function judge(request) {\n  return request.tool.‸', 'arguments'],
    ['javascript', `${JS}input.tool.identity === 'builtin/‸'`, 'builtin/process'],
    ['javascript', 'console.log(JSON.stringify({ d‸ }))', 'decision'],
    ['javascript', "const answer = { decision: '‸' }", 'deny'],
    ['javascript', "JSON.stringify({ decision: 'deny', message: 'a, b', r‸ })", 'reason'],
    ['python', `${PY}data["‸"]`, 'tool'],
    ['python', `${PY}data.get("tool", {}).get('‸')`, 'arguments'],
    ['python', `${PY}(data.get("tool") or {})["arguments"]["‸"]`, 'command'],
    [
      'python',
      `text = sys.stdin.read()\nr: dict = json.loads(text)\nt = r["tool"]  # it\nt["‸"]`,
      'name',
    ],
    ['python', `${PY}if data["tool"]["name"] in ("bash", "‸"):`, 'process'],
    ['python', 'print(json.dumps({"decision": "deny", "‸"}))', 'reason'],
    ['python', 'print(json.dumps({"decision": "‸"}))', 'continue'],
    ['shell', `c=$(printf '%s' "$r" | jq -r '.tool.arguments.‸')`, 'command'],
    ['shell', 'jq -r .‸', 'event'],
    ['shell', 'jq -r ".tool.‸"', 'name'],
    ['shell', `jq --arg a "$b" '.tool | select(.name == "bash") | .arguments.‸'`, 'command'],
    ['shell', `jq -e '.tool.name == "‸"'`, 'bash'],
    ['shell', `echo '{"‸"}'`, 'decision'],
    ['shell', String.raw`echo "{\"decision\":\"‸\"}"`, 'deny'],
    ['shell', `jq -n --arg r "$r" '{decision: "deny", r‸}'`, 'reason'],
  ])('%s: %s', (language, script, label) => {
    expect(at(language, script).labels).toContain(label);
  });

  test.each([
    ['javascript', `${JS}// Read the input.‸`],
    ['javascript', `${JS}other.input.‸`],
    ['javascript', `${JS}input.tool.name.‸`],
    ['javascript', `${JS}const c = JSON.parse(readFileSync('c.json'));\nc.‸`],
    ['javascript', 'const request = https.request(url);\nrequest.‸'],
    ['javascript', 'JSON.stringify({‸})'],
    ['javascript', "JSON.stringify({ reason: 'No, r‸' })"],
    ['python', `${PY}data.‸`],
    ['python', `${PY}data = {}\ndata["‸"]`],
    ['shell', `jq -n '.‸'`],
    ['shell', `jq 'keys | .‸'`],
    ['shell', `jq -r '.cwd' && cat '.‸'`],
    ['shell', `jq -r .cwd\ncat .‸`],
    ['shell', 'echo "${na‸}"'],
  ])('offers nothing in %s: %s', (language, script) => {
    expect(at(language, script).labels).toBeUndefined();
  });

  test('follows the subscribed events and tools', () => {
    const labels = (code, ...events) => at('javascript', JS + code, events).labels;
    const read = before('builtin/read_file');
    expect(labels('input.tool.arguments.‸', read)).toEqual(['path', 'offset', 'limit']);
    expect(labels('input.tool.‸', read)).not.toContain('effects');
    expect(labels('input.tool.‸', read)).not.toContain('result');
    expect(labels('input.tool.result.‸', { name: 'PostToolUse' })).toContain('exitCode');
    expect(labels('input.‸', { name: 'Stop' })).not.toContain('tool');
    expect(labels('input.tool.arguments.‸', before('mcp/*'))).toBeUndefined();
    expect(labels('JSON.stringify({ m‸', { name: 'SessionEnd' })).toEqual(['message']);
    const loop = 'for (const file of input.tool.effects.files) file.‸';
    expect(labels(loop, before('builtin/apply_patch'))).toEqual(['path', 'operation']);
    const filter = `jq '.tool.effects.files[0].‸'`;
    expect(at('shell', filter, [before('builtin/*')]).labels).toEqual(['path', 'operation']);
  });

  test("reads a custom tool's schema, whatever is in it", () => {
    const properties = { env: { enum: 7, description: 3 }, odd: null };
    const tool = { identity: 'local/ship', name: 'ship', inputSchema: { properties, required: 1 } };
    const { labels } = at('python', `${PY}data["tool"]["arguments"]["‸`, [before()], [tool]);
    expect(labels).toContain('env');
  });
});

test('hover says what a field holds, and when it is there', () => {
  expect(at('javascript', `${JS}input.tool.arguments.com‸mand ?? ''`).hover).toMatchObject({
    label: 'command',
    detail: 'string',
    notes: ['May be absent for process.'],
  });
  expect(at('shell', `jq '.tool.arguments.work‸dir'`).hover.notes).toContain('Only for bash.');
  const events = [...SHELLS, { name: 'UserPromptSubmit' }];
  expect(at('python', `${PY}data["in‸put"]`, events).hover.notes).toEqual([
    'The prompt.',
    'Only on UserPromptSubmit.',
  ]);
  expect(at('javascript', `${JS}input.tool_na‸me`).hover).toBeUndefined();
});
