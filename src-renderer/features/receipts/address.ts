import { href, router, type RouteParams } from '#renderer/state/index.ts';
import { OUTCOMES } from '#shared/hooks/receipt.ts';
import { MAX_TIME, parseTime } from '#shared/receipts/time.ts';
import { SOURCES, type ReceiptFilter } from '#shared/receipts/timeline.ts';

/** The filter as text. Its times are in any form that `parseTime` reads. */
export type FilterAddress = { [Name in keyof ReceiptFilter]?: string };
export type Address = RouteParams['receipts'] & FilterAddress;

export interface Period {
  since: number;
  until: number;
}

export const NO_FILTER: Record<keyof ReceiptFilter, undefined> = {
  text: undefined,
  hook: undefined,
  outcome: undefined,
  event: undefined,
  agent: undefined,
  tool: undefined,
  source: undefined,
  conversation: undefined,
  since: undefined,
  until: undefined,
};

export const currentAddress = (): Address => router.params('receipts');

export const hrefWith = (changes: Address): string =>
  href('receipts', { ...currentAddress(), ...changes });

/** Changes the address in place; `visit` makes a step that Back undoes. */
export const change = (changes: Address): void => router.update('receipts', changes);
export const visit = (changes: Address): void => router.go(hrefWith(changes));

export function visitPeriod({ since, until }: Period): void {
  const written = (time: number) => new Date(Math.min(Math.max(0, time), MAX_TIME)).toISOString();
  visit({ since: written(since), until: written(until) });
}

function timeIn(text: string | undefined): number | undefined {
  try {
    return text ? parseTime(text) : undefined;
  } catch {
    return undefined;
  }
}

/** What cannot be read, as in an address edited by hand, filters nothing. */
export function filterIn({ tab, receipt, ...address }: Address): ReceiptFilter {
  const filter: ReceiptFilter = {
    ...address,
    outcome: OUTCOMES.find((outcome) => outcome === address.outcome),
    source: SOURCES.find((source) => source === address.source),
    since: timeIn(address.since),
    until: timeIn(address.until),
  };
  return Object.fromEntries(
    Object.entries(filter).filter(([name, value]) => name in NO_FILTER && (value ?? '') !== ''),
  );
}
