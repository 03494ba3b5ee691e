// A command has no Undo button, and must not stop a script with a question. So its edits are kept with the chain.
import { z } from 'zod';
import { defineSetting, readSetting, updateSetting, writeSetting } from '../../library/settings.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { fileEdit, undoFileEdit, type FileEdit } from './file-edit.ts';

const keptEdits = defineSetting('file-edits', z.array(fileEdit), []);
const mostKept = 20;

/** Gives the names of the files whose stored copies the chain no longer has. */
export function keepForUndo(app: App, edit: FileEdit): string[] {
  const { chainId, removed, added } = edit;
  if (removed.length + added.length === 0) return [];
  updateSetting(app.library, keptEdits, (edits) => [...edits, edit].slice(-mostKept), chainId);
  return removed
    .filter(({ copySha256 }) => copySha256 !== null && added.every((file) => file.copySha256 !== copySha256))
    .map(({ name }) => name);
}

/** An edit that can no longer be undone is dropped all the same, or it would bar the way to those before it. */
export function undoKeptEdit(app: App, chainId: string): void {
  const edits = readSetting(app.library, keptEdits, chainId);
  const last = edits.pop();
  if (!last) throw new RepriseError('file-edit-none');
  writeSetting(app.library, keptEdits, edits, chainId);
  undoFileEdit(app, last);
}
