import type { Component } from 'svelte';

export type Icon = Component<{ size?: number; strokeWidth?: number }>;

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger';

export interface Choice<Value> {
  value: Value;
  label: string;
  icon?: Icon;
  count?: number;
  disabled?: boolean;
}

export interface MenuAction {
  label: string;
  icon?: Icon;
  /** Muted text after the label. */
  detail?: string;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  run(): unknown;
}

export type MenuItem = MenuAction | { heading: string } | 'separator';
