import type { HookEvent } from './events.ts';

export const MANIFEST_FILE = 'hook.json';
export const DEFAULT_TIMEOUT_MS = 60_000;

export const LIMITS = {
  manifestBytes: 65_536,
  folderFiles: 256,
  folderBytes: 16 * 1024 * 1024,
  requestBytes: 64 * 1024 * 1024,
  outputBytes: 1024 * 1024,
  timeoutMs: 600_000,
  subscriptions: 32,
  args: 64,
} as const;

export type ConditionSource = 'arguments' | 'effects';

export interface Condition {
  source: ConditionSource;
  any: string;
  regex: string;
}

export interface Subscription {
  name: HookEvent;
  match?: string;
  when?: Condition;
}

/** A valid `hook.json`, with its defaults filled in. */
export interface Manifest {
  protocol_version: 2;
  name: string;
  events: Subscription[];
  command: string;
  args: string[];
  timeout_ms: number;
}
