import { expect, test } from 'vitest';
import { builtinTool } from '#shared/raw/tools/builtins.ts';
import { conditionSchema, reachesScalar, scalarPaths } from '#shared/raw/tools/schema-walk.ts';

const text = { type: 'string' };
const schema = {
  $defs: { 'a/b': text, node: { properties: { id: text, next: { $ref: '#/$defs/node' } } } },
  properties: {
    count: { type: ['number', 'null'] },
    map: { additionalProperties: text },
    open: { additionalProperties: true },
    list: { type: 'array', items: text },
    pair: { prefixItems: [{ type: 'null' }, { properties: { id: text } }] },
    escaped: { $ref: '#/$defs/a~1b' },
    chain: { $ref: '#/$defs/node' },
    loop: { $ref: '#/properties/loop' },
    remote: { $ref: 'other.json#/x' },
    either: { oneOf: [{ type: 'object' }, { anyOf: [{ type: 'boolean' }] }] },
    untyped: { enum: ['a'] },
  },
  allOf: [{ properties: { merged: { type: 'integer' } } }],
};

test.each([
  'count',
  'map.any',
  'list[*]',
  'pair[*].id',
  'escaped',
  'chain.next.next.id',
  'either',
  'merged',
])('%s binds', (path) => expect(reachesScalar(schema, path)).toBe(true));

test.each([
  'gone',
  'map',
  'open.any',
  'list',
  'count[*]',
  'chain',
  'loop',
  'remote',
  'untyped',
  'constructor',
])('%s does not bind', (path) => expect(reachesScalar(schema, path)).toBe(false));

test('every path that is offered binds, even in a schema that refers to itself', () => {
  const paths = scalarPaths(schema);
  expect(paths).toEqual(expect.arrayContaining(['count', 'list[*]', 'chain.next.id']));
  expect(paths.filter((path) => !reachesScalar(schema, path))).toEqual([]);
});

test.each([
  ['bash', 'arguments', 'env_refs.TOKEN', true],
  ['bash', 'effects', 'files[*].path', false],
  ['todo', 'arguments', 'todos[*].status', false],
  ['ask_user', 'arguments', 'questions[*].options[*]', true],
  ['ask_user', 'arguments', 'options[*].label', true],
  ['apply_patch', 'effects', 'files[*].operation', true],
  ['apply_patch', 'arguments', 'patch', false],
])('builtin/%s on %s.%s: %s', (tool, source, path, binds) => {
  const offered = conditionSchema(builtinTool(`builtin/${tool}`), source);
  expect(reachesScalar(offered ?? {}, path)).toBe(binds);
});
