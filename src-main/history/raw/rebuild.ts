import { valueAt } from '#shared/json.ts';
import { abridgesTo } from './abridged.ts';

/** Gives the JSON of an abridged call's whole arguments, if they are known beyond doubt. */
export type Rebuild = (callId: string, identity: string, shown: unknown) => string | undefined;

/** For each call ID, the arguments of every call that had it. IDs repeat from turn to turn. */
function argumentsByCall(messages: unknown[]): Map<unknown, unknown[]> {
  const found = new Map<unknown, unknown[]>();
  for (const message of messages) {
    const calls = valueAt(message, 'toolCalls');
    for (const call of Array.isArray(calls) ? calls : []) {
      const id = valueAt(call, 'id');
      found.set(id, [...(found.get(id) ?? []), valueAt(call, 'arguments')]);
    }
    const normalised = valueAt(message, 'role') === 'tool' && valueAt(message, 'arguments');
    if (!normalised) continue;
    const id = valueAt(message, 'callId');
    found.set(id, [...(found.get(id) ?? []).slice(0, -1), normalised]);
  }
  return found;
}

/** `readContext` is called only if a call needs it, and then once. */
export function rebuildFrom(readContext: () => unknown[]): Rebuild {
  let candidates: Map<unknown, unknown[]> | undefined;
  return (callId, identity, shown) => {
    candidates ??= argumentsByCall(readContext());
    const fitting = (candidates.get(callId) ?? []).filter((full) =>
      abridgesTo(identity, full, shown),
    );
    const distinct = new Set(fitting.map((full) => JSON.stringify(full)));
    return distinct.size === 1 ? [...distinct][0] : undefined;
  };
}
