import type { App } from '#main/platform/app/app.ts';
import { userHome } from '#main/platform/app/locations.ts';
import { unlockSecrets } from '#main/platform/secrets/unlock.ts';
import type { EventSpec, Expectation, SavedCase } from '#shared/cases/case.ts';
import { nameCase } from '#shared/cases/naming.ts';
import { toPortable } from '#shared/cases/portable.ts';
import { AppError } from '#shared/errors.ts';
import { isGate, isHookEvent } from '#shared/raw/events.ts';
import type { HookRequest } from '#shared/raw/request.ts';
import { isObject } from '#shared/json.ts';
import { mapStrings } from '#shared/map-strings.ts';
import type { ReceiptDetail } from '#shared/receipts/timeline.ts';

/** The case without what must not be committed: secrets, and this machine's folders. */
export async function shareable(app: App, saved: SavedCase, cwd?: string): Promise<SavedCase> {
  const { mask } = await unlockSecrets(app);
  const maskText = (text: string) => mask({ text }).text;
  const { name, request } = saved;
  const masked = { ...mask(saved), name: maskText(name), request: mapStrings(request, maskText) };
  return toPortable(masked, { cwd, home: userHome(app.env) });
}

/** A named, shareable case for something that happened in `cwd`. */
export async function pinCase(
  app: App,
  inputs: Omit<SavedCase, 'name'>,
  cwd?: string,
): Promise<SavedCase> {
  const pinned = await shareable(app, { ...inputs, name: '' }, cwd);
  return { ...pinned, name: nameCase(pinned, pinned.expect) };
}

function expectationOfReceipt({ event, outcome, reason, message }: ReceiptDetail): Expectation {
  const verdict = ({ continued: 'continue', denied: 'deny', error: 'error' } as const)[outcome];
  // Raw's history may hold only the start of a reason.
  const start = reason?.replace(/(…|\.\.\.)$/, '');
  return {
    fires: true,
    ...(isGate(event) ? { verdict } : { outcome }),
    ...(start && { reason: start }),
    ...(message && { message }),
  };
}

/** The rest of the request, which is known only for a test run whose input was kept. */
function otherFields({ io }: ReceiptDetail): EventSpec['request'] {
  if (!io) return undefined;
  const { tool, input, agent_id, ...fields }: HookRequest = JSON.parse(io.stdin);
  return { ...fields, ...(tool?.result && { tool: { result: tool.result } }) };
}

export function caseFromReceipt(app: App, receipt: ReceiptDetail): Promise<SavedCase> {
  const { event, tool, input, conversation } = receipt;
  if (!receipt.replayable || !isHookEvent(event)) {
    throw new AppError(
      'not_replayable',
      "This receipt cannot be replayed, since Raw's history does not hold all that the hook was sent.",
    );
  }
  const inputs = {
    event,
    tool: tool?.identity,
    arguments: isObject(tool?.arguments) ? tool.arguments : undefined,
    input,
    request: otherFields(receipt),
    expect: expectationOfReceipt(receipt),
  };
  return pinCase(app, inputs, conversation.cwd);
}
