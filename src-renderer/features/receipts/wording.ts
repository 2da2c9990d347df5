import { formatCount, formatMoment } from '#renderer/ui/index.ts';
import type { Outcome } from '#shared/hooks/receipt.ts';
import type { CallOutcome } from '#shared/receipts/timeline.ts';
import type { Period } from './address.ts';

export const formatPeriod = ({ since, until }: Period): string =>
  `${formatMoment(since)} – ${formatMoment(until)}`;

export const formatOutcomeCount = (count: number, outcome: Outcome): string =>
  outcome === 'error' ? formatCount(count, 'error') : `${formatCount(count)} ${outcome}`;

export const toolName = (identity: string): string => identity.replace(/^builtin\//, '');

export const CALL_OUTCOMES: Record<CallOutcome, string> = {
  ran: 'The call ran.',
  failed: 'The call ran and failed.',
  denied: 'A hook denied the call, so it did not run.',
  hook_error: 'A gate failed, which blocks the call, so it did not run.',
  declined: 'The hooks let the call through, but it was not approved.',
  refused: 'Raw refused the call.',
  unknown: 'Raw has recorded no result for the call.',
};
