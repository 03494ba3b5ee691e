import type { Inputs } from '../../api/client.ts';
import { chooseFiles, nameOf, type PickedFile } from '../../lib/choose-files.ts';

export const sourceKinds = ['folder', 'files', 'table'] as const;

/** What the user has picked to run a batch over. */
export interface PickedSource {
  /** Tells one pick from another, which uploads cannot do in a query's key. */
  key: string;
  kind: (typeof sourceKinds)[number];
  name: string;
  source: Inputs['batches']['start']['source'];
}

/** Hidden files, and what Office and Windows leave beside documents. */
const clutter = /^(\.|~\$)|^(thumbs\.db|desktop\.ini)$/i;

/** As a folder is read from disk: its own files in order, and not those of the folders within it. */
function ownFiles(uploads: PickedFile[]): { file: File }[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const files = uploads.flatMap((picked) =>
    'file' in picked && picked.relativePath.split('/').length === 2 ? picked.file : [],
  );
  // Each is made anew, or it would be sent under its path within the folder.
  return files
    .filter(({ name }) => !clutter.test(name))
    .sort((left, right) => compare(left.name, right.name))
    .map((file) => ({ file: new File([file], file.name) }));
}

/** Undefined if the user closes the dialog. */
export async function pickSource(kind: PickedSource['kind']): Promise<PickedSource | undefined> {
  const picked = await chooseFiles({ folders: kind === 'folder', multiple: kind === 'files' });
  const [first] = picked;
  if (!first) return undefined;
  const head = { key: crypto.randomUUID(), kind };
  if (kind === 'table') return { ...head, name: nameOf(first), source: { table: first } };
  if (kind === 'files') return { ...head, name: '', source: { files: picked } };
  if ('path' in first) return { ...head, name: nameOf(first), source: { folder: first.path } };
  const [name = ''] = first.relativePath.split('/');
  return { ...head, name, source: { files: ownFiles(picked), folderName: name } };
}
