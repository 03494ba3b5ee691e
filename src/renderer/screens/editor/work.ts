// Unsaved work. It is kept in the window's own database, which unlike localStorage takes files and any size.
import { del, get, set } from 'idb-keyval';
import { contentOf, type Content } from '../../../main/chain/editing/content.ts';
import type { PickedFile } from '../../lib/choose-files.ts';
import { navigate, paths } from '../../lib/route.ts';

export interface EditedDetails {
  name: string;
  description: string;
  task: string;
}

export interface EditorWork {
  content: Content;
  /** Those of a saved chain that were edited. The library keeps them beside its versions. */
  details: Partial<EditedDetails>;
  /** Those of a new chain, to attach when it is saved. */
  files: PickedFile[];
}

export interface KeptWork {
  work: EditorWork;
  /** The version that it started from. Null for a new chain. */
  basedOn: number | null;
}

export const workOn = (text: string): EditorWork => ({ content: contentOf(text), details: {}, files: [] });

/** There is one for each saved chain, one for a blank chain, and one for each `origin` of a new chain. */
export const slotOf = (chainId: string | undefined, origin: string | null): string =>
  `editor/${chainId ?? `new/${origin ?? ''}`}`;

export const readWork = async (slot: string): Promise<KeptWork | null> => (await get<KeptWork>(slot)) ?? null;

export const keepWork = (slot: string, kept: KeptWork | null): Promise<void> =>
  kept ? set(slot, kept) : del(slot);

/** Opens a chain that is not in the library, such as a model's draft, for the user to review and save. */
export async function openInEditor(origin: string, text: string, files: PickedFile[] = []): Promise<void> {
  await keepWork(slotOf(undefined, origin), { work: { ...workOn(text), files }, basedOn: null });
  navigate(paths.editor(undefined, { origin }));
}
