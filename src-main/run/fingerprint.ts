import type { App } from '#main/platform/app/app.ts';
import { sha256 } from '#main/platform/files/revision.ts';
import { AppError } from '#shared/errors.ts';
import { makePlan, type Plan, type Target } from './plan.ts';
import { hashFiles } from './snapshots/content.ts';

/**
 * A hash of what a plan was made from. It holds no path, ID or time, so it changes only with the
 * content. A runner's plan has its files in memory, so its fingerprint is that of what ran.
 */
export async function fingerprintOf({ agent, hooks, policy, tools }: Plan): Promise<string> {
  const files = await Promise.all(hooks.map((hook) => hashFiles(hook.files)));
  // One hook is planned with every known tool, and a new tool does not change that hook.
  const ofAgent = agent === undefined ? undefined : { rules: policy.rules, tools };
  return sha256(JSON.stringify({ files, ...ofAgent }));
}

/** The fingerprint that a result would get now; none where Raw could not load the target. */
export async function currentFingerprint(app: App, target: Target): Promise<string | undefined> {
  try {
    return await fingerprintOf(await makePlan(app, target, { freeze: true }));
  } catch (error) {
    if (error instanceof AppError) return undefined;
    throw error;
  }
}
