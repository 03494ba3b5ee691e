import { contentOf, textOf, type Content } from '../../../main/chain/editing/content.ts';
import { client } from '../../api/client.ts';
import type { PickedFile } from '../../lib/choose-files.ts';
import { navigate, paths } from '../../lib/route.ts';
import { storeWork, type WorkToKeep } from '../../lib/unsaved.ts';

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
  id: string;
  work: EditorWork;
  /** The version that it started from. Null for a new chain. */
  basedOn: number | null;
}

export const workOn = (text: string): EditorWork => ({ content: contentOf(text), details: {}, files: [] });

type Written = Pick<EditorWork, 'details'> & Pick<KeptWork, 'basedOn'> & { text: string };

export function toKeep(
  { content, details, files }: EditorWork,
  { chainId, title, basedOn }: Pick<WorkToKeep, 'chainId' | 'title'> & Pick<KeptWork, 'basedOn'>,
): WorkToKeep {
  const written: Written = { text: textOf(content), details, basedOn };
  return { screen: 'editor', chainId, title, files, content: JSON.stringify(written) };
}

/** A saved chain opens with its newest unsaved work, if none is named. A new chain opens blank. */
export async function readWork(chainId: string | null, id: string | null): Promise<KeptWork | null> {
  const found = await client.unsaved.open({ screen: 'editor', chainId, id, orNewest: chainId !== null });
  if (!found) return null;
  const { text, details, basedOn } = JSON.parse(found.content) as Written;
  return { id: found.id, work: { ...workOn(text), details, files: found.files }, basedOn };
}

/** Opens a chain that is not in the library, such as a model's draft, for the user to review and save. */
export async function openInEditor(title: string, text: string, files: PickedFile[]): Promise<void> {
  const id = crypto.randomUUID();
  await storeWork(id, toKeep({ ...workOn(text), files }, { chainId: null, title, basedOn: null }));
  navigate(paths.editor(undefined, { work: id }));
}
