import { call, on } from '#renderer/api/client.ts';
import { storedDrafts } from '#renderer/state/drafts.svelte.ts';
import { href, router, workspace } from '#renderer/state/index.ts';
import { Load, toast } from '#renderer/ui/index.ts';
import type { TrashItem } from '#shared/editor/folder.ts';
import type { HookSummary } from '#shared/hooks/summary.ts';
import type { MadeHook } from '#shared/ipc/editor.ts';
import type { ReceiptRow } from '#shared/receipts/timeline.ts';

/** What the library shows beside the hooks themselves, without holding up the list. */
class Library {
  readonly latest = new Load(async (signal) => {
    const { receipts } = await call('receipts.latest', {}, { signal });
    return Object.fromEntries(receipts.map((receipt) => [receipt.id, receipt]));
  });

  lastResult({ id, aliases }: HookSummary): ReceiptRow | undefined {
    const receipts = [id, ...aliases].flatMap((each) => this.latest.value?.[each] ?? []);
    return receipts.sort((a, b) => b.at - a.at)[0];
  }

  /** Follows new receipts until the returned function is called. */
  follow(): () => void {
    void storedDrafts.refresh();
    void this.latest.refresh();
    return on('receipts.changed', this.latest.refresh);
  }
}

export const library = new Library();

/** Opens a hook that was just made, and so is not yet in the library. */
async function showHook(id: string, file?: string): Promise<void> {
  await Promise.all([workspace.refresh(), storedDrafts.refresh()]);
  router.go(href('hooks', { id, file }));
}

export async function showMade({ id, notes }: MadeHook, message: string): Promise<void> {
  toast(message, { tone: notes.length ? 'warning' : 'success', detail: notes.join(' ') });
  await showHook(id);
}

export async function putBack({ token }: TrashItem): Promise<void> {
  const { id, file } = await call('editor.undelete', { token });
  await showHook(id, file);
}

export function offerUndo(item: TrashItem): void {
  toast(`Deleted ${item.file ?? item.id}`, { action: { label: 'Undo', run: () => putBack(item) } });
}
