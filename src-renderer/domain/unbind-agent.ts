import { call } from '#renderer/api/client.ts';
import { toast } from '#renderer/ui/index.ts';

/** Takes a bound agent out of the config, and offers to put it back. */
export async function unbindAgent(agent: string): Promise<void> {
  const { wasDefault } = await call('packages.unbindAgent', { agent });
  toast(`Unbound ${agent}`, {
    detail: wasDefault ? 'It was the default agent, so the config now has none.' : undefined,
    action: { label: 'Undo', run: () => call('packages.rebindAgent', { agent }) },
  });
}
