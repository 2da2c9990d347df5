import { call, on } from '#renderer/api/client.ts';
import { href, router, workspace } from '#renderer/shell/index.ts';
import { Load, toast } from '#renderer/ui/index.ts';
import type { TrashItem } from '#shared/editor/folder.ts';
import type { HookSummary } from '#shared/hooks/summary.ts';
import type { MadeHook } from '#shared/ipc/editor.ts';
import type { ReceiptRow } from '#shared/receipts/timeline.ts';

/** What the library shows beside the hooks themselves. Neither part holds up the list. */
class Library {
  readonly latest = new Load(async (signal) => {
    const { receipts } = await call('receipts.latest', {}, { signal });
    return Object.fromEntries(receipts.map((receipt) => [receipt.id, receipt]));
  });
  readonly drafts = new Load(
    async (signal) => (await call('editor.drafts', {}, { signal })).folders,
  );

  lastResult({ id, aliases }: HookSummary): ReceiptRow | undefined {
    const receipts = [id, ...aliases].flatMap((each) => this.latest.value?.[each] ?? []);
    return receipts.sort((a, b) => b.at - a.at)[0];
  }

  hasDraft({ folder }: HookSummary): boolean {
    return this.drafts.value?.includes(folder) ?? false;
  }

  markDraft(folder: string, present: boolean): void {
    const others = (this.drafts.value ?? []).filter((each) => each !== folder);
    this.drafts.set(present ? [...others, folder] : others);
  }

  /** Follows new receipts until the returned function is called. */
  follow(): () => void {
    void this.drafts.refresh();
    void this.latest.refresh();
    return on('receipts.changed', this.latest.refresh);
  }
}

export const library = new Library();

/** Opens a hook that has only just come to be. */
export async function showHook(id: string): Promise<void> {
  await Promise.all([workspace.refresh(), library.drafts.refresh()]);
  router.go(href('hooks', { id }));
}

export async function showMade({ id, notes }: MadeHook, message: string): Promise<void> {
  toast(message, { tone: notes.length ? 'warning' : 'success', detail: notes.join(' ') });
  await showHook(id);
}

export async function putBack({ token }: TrashItem): Promise<void> {
  const { id, file } = await call('editor.undelete', { token });
  await workspace.refresh();
  router.go(href('hooks', { id, file }));
}

export function offerUndo(item: TrashItem): void {
  toast(`Deleted ${item.file ?? item.id}`, { action: { label: 'Undo', run: () => putBack(item) } });
}
