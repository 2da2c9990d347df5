import { removeValue, renameKey, setValue } from '../json-text/edit.ts';
import type { FixAction, ManifestEdit } from './findings.ts';
import { MANIFEST_FILE } from '../raw/manifest.ts';

/** A fix that changes a file's text, and so can be applied to a draft as well as on disk. */
export type TextFix = Exclude<FixAction, { kind: 'make-executable' }>;

export function fileOfFix(action: FixAction): string {
  return action.kind === 'edit-manifest' ? MANIFEST_FILE : action.file;
}

export function applyManifestEdit(text: string, edit: ManifestEdit): string {
  if ('renameTo' in edit) return renameKey(text, edit.path, edit.renameTo);
  return edit.value === undefined
    ? removeValue(text, edit.path)
    : setValue(text, edit.path, edit.value);
}

export function applyTextFix(text: string, action: TextFix): string {
  switch (action.kind) {
    case 'edit-manifest':
      return action.edits.reduce(applyManifestEdit, text);
    case 'convert-to-lf':
      return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
    case 'add-shebang':
      return `${action.line}\n${text.replace(/^\uFEFF/, '')}`;
  }
}
