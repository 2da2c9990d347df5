import type { ToolPayload } from '../request.ts';
import type { JsonObject } from '../../json.ts';
import { isShellTool } from './builtins.ts';

/** The tool through which a shell starts a background command. */
export const JOB_TOOL = 'builtin/process';

export function runsInBackground(tool: Pick<ToolPayload, 'identity' | 'arguments'>): boolean {
  return isShellTool(tool.identity) && tool.arguments.run_in_background === true;
}

/** The arguments of the `JOB_TOOL` call that a background command makes. */
export function backgroundJobArguments(shellName: string, given: JsonObject): JsonObject {
  const { command, workdir, description, timeout, env_refs } = given;
  const job = {
    action: 'start',
    command,
    shell: shellName,
    cwd: workdir,
    label: description,
    timeout,
    env_refs,
  };
  return Object.fromEntries(Object.entries(job).filter(([, value]) => value !== undefined));
}
