import { BrowserWindow, dialog } from 'electron';
import type { Input } from '#shared/ipc/table.ts';

export async function pickPath(request: Input<'app.pickPath'>): Promise<string | null> {
  const { kind, title, defaultPath, extensions } = request;
  const [window] = BrowserWindow.getAllWindows();
  if (!window) return null;
  const filters = extensions && [
    { name: extensions.map((extension) => `.${extension}`).join(', '), extensions },
    { name: 'All files', extensions: ['*'] },
  ];
  const options = { title, ...(defaultPath && { defaultPath }), ...(filters && { filters }) };
  if (kind === 'save') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      ...options,
      properties: ['showHiddenFiles', 'createDirectory', 'showOverwriteConfirmation'],
    });
    return canceled ? null : filePath;
  }
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    // Raw keeps its files under `.config`.
    properties: [
      kind === 'folder' ? 'openDirectory' : 'openFile',
      'showHiddenFiles',
      'createDirectory',
    ],
  });
  return filePaths[0] ?? null;
}
