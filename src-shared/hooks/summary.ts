import type { Finding } from './findings.ts';
import type { HookScope } from '../raw/ids.ts';
import type { Manifest } from '../raw/manifest.ts';

export interface HookSummary {
  id: string;
  scope: HookScope;
  name: string;
  folder: string;
  /** Other IDs of this same folder: with the default config open, `local/x` is also `agent/x`. */
  aliases: string[];
  /** False when it has a finding of error severity. */
  valid: boolean;
  usedBy: string[];
  /** The events that it names, even if its manifest is otherwise broken. */
  events: string[];
  /** Absent when Raw could not load it. */
  manifest?: Manifest;
  findings: Finding[];
}

/** Unsaved changes to a hook: the new text of a file, or null to leave it out. */
export type DraftFiles = Record<string, string | null>;
