import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allCommands } from '../../support/commands.ts';
import { TestHome } from '../../support/home.ts';

test('every command has the common flags and an example, and is in the manual with its flags', async () => {
  const manual = readFileSync('docs/cli.md', 'utf8');
  const commands = await allCommands(new TestHome());
  expect(commands.map(({ name }) => name)).toContain('package verify');
  for (const { name, help } of commands) {
    expect(help, name).toContain('--config <path>');
    expect(help, name).toContain('--json');
    expect(help, name).toMatch(new RegExp(`^Example:\\n.*hookbench ${name}`, 'm'));
    expect.soft(manual).toContain(`\`${name}`);
    for (const flag of help.match(/(?<=^ {2})--[a-z-]+/gm))
      expect.soft(manual, name).toContain(flag);
  }
});
