<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Button from './Button.svelte';
  import { shortcutLabel } from './shortcuts.ts';
  import type { Icon } from './types.ts';

  interface Props extends Omit<ComponentProps<typeof Button>, 'children'> {
    icon: Icon;
    /** Its name for screen readers, and its tooltip. */
    label: string;
    shortcut?: string;
  }

  let { label, shortcut, ...rest }: Props = $props();
</script>

<Button
  variant="ghost"
  aria-label={label}
  data-tooltip={shortcut ? `${label} (${shortcutLabel(shortcut)})` : label}
  {...rest}
/>
