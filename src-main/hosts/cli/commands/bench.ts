import type { Command } from 'commander';
import { addBacktestCommand } from './backtest.ts';
import { addSecretCommands } from './secrets.ts';
import { addTestCommand } from './test.ts';

export function addBenchCommands(program: Command): void {
  addTestCommand(program);
  addBacktestCommand(program);
  addSecretCommands(program);
}
