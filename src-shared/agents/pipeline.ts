import type { ToolRule } from '../config.ts';
import { isToolEvent, type HookEvent } from '../raw/events.ts';
import { compileGlob } from '../raw/glob.ts';
import type { Manifest, Subscription } from '../raw/manifest.ts';

export interface PipelineHook {
  id: string;
  /** Its subscriptions to this event. It runs once if any of them matches. */
  subscriptions: Subscription[];
}

export interface PipelineRule extends ToolRule {
  /** Its place in `tools.rules`, from 1. */
  position: number;
}

/** The hooks that `event` can start, in order; with `tool`, only those that cover it. */
export function hooksOn(
  event: HookEvent,
  hooks: readonly { id: string; manifest?: Manifest }[],
  tool?: string,
): PipelineHook[] {
  const applies = ({ name, match }: Subscription) =>
    name === event && (!tool || !isToolEvent(event) || compileGlob(match)(tool));
  return hooks
    .map(({ id, manifest }) => ({ id, subscriptions: manifest?.events.filter(applies) ?? [] }))
    .filter(({ subscriptions }) => subscriptions.length > 0);
}

/** The rules in order; with `tool`, only those that can still decide one of its calls. */
export function rulesOn(rules: readonly ToolRule[], tool?: string): PipelineRule[] {
  const numbered = rules.map((rule, index) => ({ ...rule, position: index + 1 }));
  if (!tool) return numbered;
  const covering = numbered.filter(({ match }) => compileGlob(match)(tool));
  // The last unconditional rule overrides all before it and, if it denies, all after it too.
  const decisive = covering.findLast(({ when }) => !when);
  if (decisive?.effect === 'deny') return [decisive];
  return covering.filter(({ position }) => position >= (decisive?.position ?? 0));
}
