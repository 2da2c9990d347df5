// Shortcuts are written as Electron accelerators, such as `CmdOrCtrl+Shift+Z`.

const isMac = /Mac/.test(navigator.platform);

const KEY_LABELS: Record<string, string> = {
  Up: '↑',
  Down: '↓',
  ...(isMac
    ? { CmdOrCtrl: '⌘', Shift: '⇧', Alt: '⌥', Enter: '↩', Delete: '⌦' }
    : { CmdOrCtrl: 'Ctrl' }),
};

export function shortcutLabel(shortcut: string): string {
  const keys = shortcut.split('+').map((key) => KEY_LABELS[key] ?? key);
  return keys.join(isMac ? '' : '+');
}

export function isShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const parts = shortcut.split('+');
  const key = parts.at(-1) ?? '';
  // Some layouts put digits behind Shift, and some have no Latin letters: there the position counts.
  const byPosition = /\d/.test(key) || !/^[ -~]+$/.test(event.key);
  const pressed = byPosition ? event.code.replace(/^(Digit|Key)/, '') : event.key;
  return (
    pressed.replace(/^Arrow/, '').toLowerCase() === key.toLowerCase() &&
    (isMac ? event.metaKey : event.ctrlKey) === parts.includes('CmdOrCtrl') &&
    event.shiftKey === parts.includes('Shift') &&
    event.altKey === parts.includes('Alt')
  );
}
