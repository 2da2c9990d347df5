import fc from 'fast-check';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { openApp } from '../../../support/app.ts';
import { TestHome } from '../../../support/home.ts';

const IDS = ['local/a', 'local/b', 'agent/c', 'pkg/kit/hooks/d'];
const NAMES = ['coder', 'a b', 'x.y/z', '__proto__', 'hooks', 'Zoë "😀"'];
const NUMBER = Symbol('a number as people spell it');
const list = fc.shuffledSubarray(IDS);
const noise = fc.oneof(
  fc.constantFrom(NUMBER, '": [', { hooks: { use: ['local/a'] } }),
  fc.jsonValue({ maxDepth: 2, stringUnit: 'grapheme' }),
);
const agent = fc.record(
  { before: noise, hooks: fc.record({ use: list }, { requiredKeys: [] }), after: noise },
  { requiredKeys: [] },
);
const agents = fc.uniqueArray(fc.tuple(fc.constantFrom(...NAMES), agent), {
  minLength: 1,
  selector: ([name]) => name,
});

/** Writes JSON with the white space and spellings that `choices` dictate. */
function print(root, choices) {
  const pick = (...options) => options[choices.next().value % options.length];
  const space = () => pick('', '', ' ', '\n  ', '\r\n\t', '\n\n', ' \t', '\r');
  const spaced = (text) => space() + text + space();
  const string = (text) =>
    pick(
      JSON.stringify(text),
      JSON.stringify(text).replaceAll('/', '\\/').replaceAll('s', '\\u0073'),
    );
  function spell(value) {
    if (value === NUMBER) return pick('1e3', '1.50', '-0', '12345678901234567890');
    if (typeof value === 'string') return string(value);
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    if (Array.isArray(value))
      return `[${value.map((item) => spaced(spell(item))).join() || space()}]`;
    const pairs = Object.entries(value).map(
      ([key, item]) => `${spaced(string(key))}:${spaced(spell(item))}`,
    );
    return `{${pairs.join() || space()}}`;
  }
  return pick('', '\uFEFF') + spaced(spell(root));
}

/** The text before and after the list, or, where there was none, around the first difference. */
function surroundings(before, after, name) {
  const tree = parseTree(before.replace('\uFEFF', ' '));
  const node = findNodeAtLocation(tree, ['agents', name, 'hooks', 'use']);
  if (node) return [before.slice(0, node.offset), before.slice(node.offset + node.length)];
  const at = before.split('').findIndex((unit, index) => unit !== after[index]);
  return at < 0 ? [before, ''] : [before.slice(0, at), before.slice(at)];
}

const parse = (text) => JSON.parse(text.replace(/^\uFEFF/, ''));

test('any sequence of list edits on a config of any layout changes no other byte', async () => {
  const home = new TestHome();
  const { call } = openApp(home);
  const edits = fc.array(fc.tuple(fc.nat(), list), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(
    agents,
    noise,
    fc.infiniteStream(fc.noBias(fc.nat(839))),
    edits,
    async (entries, vars, choices, steps) => {
      home.write(
        home.configPath,
        print({ vars, agents: Object.fromEntries(entries), ui: vars }, choices),
      );
      for (const [which, hooks] of steps) {
        const [name] = entries[which % entries.length];
        const before = home.read(home.configPath);
        const wanted = parse(before);
        const expected = wanted.agents[name].hooks?.use ?? [];
        await call('config.setHooks', { agent: name, hooks, expected, force: true });

        const after = home.read(home.configPath);
        const [head, tail] = surroundings(before, after, name);
        expect(after.slice(0, head.length)).toBe(head);
        expect(after.slice(after.length - tail.length)).toBe(tail);
        if (hooks.length || expected.length) wanted.agents[name].hooks = { use: hooks };
        expect(parse(after)).toEqual(wanted);
      }
    },
  );
  await fc.assert(property, { numRuns: 150 });
});
