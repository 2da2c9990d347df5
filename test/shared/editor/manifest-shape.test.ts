import { expect, test } from 'vitest';
import { meantAt, withHoldersAsMeant } from '#shared/editor/manifest-shape.ts';

test.each([
  [{ args: './a.mjs' }, ['args', 0], './a.mjs', { args: ['./a.mjs'] }],
  [{ events: { name: 'Stop' } }, ['events', 0, 'name'], 'Stop', { events: [{ name: 'Stop' }] }],
  [{ events: 'Stop' }, ['events', 0, 'name'], 'Stop', { events: [{ name: 'Stop' }] }],
  [
    { events: [{ when: 'rm' }] },
    ['events', 0, 'when', 'regex'],
    'rm',
    { events: [{ when: { regex: 'rm' } }] },
  ],
  [{ args: ['a'], events: 'Stop' }, ['args', 1], undefined, { args: ['a'], events: 'Stop' }],
])('%j is shown and edited at %j as it was meant', (manifest, path, shown, repaired) => {
  expect(meantAt(manifest, path)).toBe(shown);
  expect(JSON.parse(withHoldersAsMeant(JSON.stringify(manifest), path))).toEqual(repaired);
});
