import Bot from '@lucide/svelte/icons/bot';
import FlaskConical from '@lucide/svelte/icons/flask-conical';
import Package from '@lucide/svelte/icons/package';
import ReceiptText from '@lucide/svelte/icons/receipt-text';
import Settings from '@lucide/svelte/icons/settings';
import Webhook from '@lucide/svelte/icons/webhook';
import type { Screen } from '#renderer/state/routes.ts';
import type { Icon } from '#renderer/ui/index.ts';

/** The screens of the rail, in its order. */
export const RAIL: { screen: Screen; label: string; icon: Icon }[] = [
  { screen: 'agents', label: 'Agents', icon: Bot },
  { screen: 'hooks', label: 'Hooks', icon: Webhook },
  { screen: 'bench', label: 'Bench', icon: FlaskConical },
  { screen: 'receipts', label: 'Receipts', icon: ReceiptText },
  { screen: 'packages', label: 'Packages', icon: Package },
  { screen: 'settings', label: 'Settings', icon: Settings },
];
