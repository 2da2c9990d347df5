// The script of a guard. It reads and writes with no streams, which take longer to load than it runs.
import { readFileSync, writeSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '#shared/errors.ts';
import { CHOICES_FILE, readChoices, type Choices } from '#shared/guard/choices.ts';
import { Guard } from '#shared/guard/guard.ts';
import { replyFor } from '#shared/guard/wording.ts';
import type { HookRequest } from '#shared/raw/request.ts';

const STDIN = 0;
const STDOUT = 1;
/** At three bytes a character, this still fits a receipt's message. */
const MAX_CAUSE_LENGTH = 150;

function readJson(file: string | number): unknown {
  return JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
}

function loadChoices(): Choices {
  let value;
  try {
    value = readJson(join(__dirname, CHOICES_FILE));
  } catch (cause) {
    const problem = cause instanceof SyntaxError ? 'is not valid JSON' : 'cannot be read';
    throw new Error(`${CHOICES_FILE} ${problem}.`, { cause });
  }
  return readChoices(value);
}

function answer() {
  const { tool, cwd } = readJson(STDIN) as HookRequest;
  if (!tool) throw new Error('The request holds no tool call.');
  const folders = {
    project: cwd,
    home: homedir(),
    temp: tmpdir(),
    config: process.env.XDG_CONFIG_HOME || undefined,
    data: process.env.XDG_DATA_HOME || undefined,
  };
  return replyFor(new Guard(loadChoices()).judge(tool, folders));
}

function answerOrBlock() {
  try {
    return answer();
  } catch (error) {
    const message = `The guard cannot judge calls: ${messageOf(error).slice(0, MAX_CAUSE_LENGTH)}`;
    const reason = `${message} Ask the user to repair the guard; "hookbench check" says how.`;
    return { decision: 'deny', reason, message };
  }
}

const reply = answerOrBlock();
if (reply) writeSync(STDOUT, JSON.stringify(reply));
