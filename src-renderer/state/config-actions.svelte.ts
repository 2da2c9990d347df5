import { call } from '#renderer/api/client.ts';
import { attempt } from '#renderer/ui/index.ts';
import { pickPath } from './pick-path.svelte.ts';

/** Without a path, Raw's default config. */
export const openConfig = (path?: string) => attempt(() => call('app.openConfig', { path }));

export const openSample = () => attempt(() => call('app.openSample', {}));

export const chooseConfig = () =>
  attempt(() =>
    pickPath({
      kind: 'file',
      title: 'Open a Raw config',
      extensions: ['json'],
      use: (path) => call('app.openConfig', { path }),
    }),
  );

class NewConfigDialog {
  open = $state(false);
  readonly show = () => (this.open = true);
}

export const configDialog = new NewConfigDialog();
