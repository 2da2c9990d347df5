import Languages from '@lucide/svelte/icons/languages';
import { links, router } from '#renderer/state/index.ts';

export const translateCommand = {
  id: 'hook.translate',
  label: 'Import from another agent…',
  icon: Languages,
  run: () => router.go(links.translate()),
};
