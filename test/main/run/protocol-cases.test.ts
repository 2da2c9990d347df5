import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import manifests from '../../fixtures/cases/manifests.json';
import matches from '../../fixtures/cases/matches.json';
import replies from '../../fixtures/cases/replies.json';
import { on, probe } from '../../support/rig.ts';

describe('manifests', () => {
  test.each(manifests)('$name', async ({ manifest, valid }) => {
    const { home, folders, findings, fire } = probe();
    home.write(join(folders.probe, 'hook.json'), manifest);
    const errors = (await findings()).filter(({ severity }) => severity === 'error');
    expect(errors.length === 0).toBe(valid);
    const started = await fire({ event: 'SessionEnd' }).then(
      () => true,
      (error) => error.code,
    );
    expect(started).toBe(valid || 'agent_cannot_start');
  });
});

describe('matches', () => {
  test.each(matches)('$name', async (row) => {
    const { fire } = probe({ events: [row.subscription] });
    const { steps } = await fire({ tool: row.tool, arguments: row.arguments });
    expect(steps[0].status).toBe(row.matches ? 'ran' : 'skipped');
  });
});

describe('replies', () => {
  test.each(replies)('$name', async ({ event, sh, timeout_ms, expect: expected }) => {
    const { verdict, reason, steps } = await probe({ ...on(event), sh, timeout_ms }).fire({
      event,
    });
    expect({ verdict, reason, ...steps[0].receipt }).toMatchObject(expected);
    if (expected.outcome === 'error') expect(steps[0].hints).not.toEqual([]);
  });
});
