import type { App } from '../app.ts';
import { editChain, type ChainDetails } from '../chains/details.ts';
import { saveChain } from '../chains/save.ts';
import { saveVersion } from '../chains/versions.ts';
import { attachFiles } from '../files/index.ts';
import { readGivenFile } from '../files/saved-file.ts';
import type { UnsavedWork } from './check.ts';

interface WorkToSave extends UnsavedWork {
  /** The version that the edit is meant to follow. */
  basedOn?: number;
  /** Those that were edited beside the document. */
  details: ChainDetails;
  /** The name of a new chain that was given none. */
  fallbackName?: string;
}

/** A new chain is always added: one with an equal document may have other files, another name, or later versions. */
export async function saveWork(
  app: App,
  { chainId, text, basedOn, details, files, fallbackName }: WorkToSave,
): Promise<{ id: string; versionNumber: number }> {
  // A file that has gone since it was picked must stop the save before it leaves half a chain.
  for (const file of files) if ('path' in file) await readGivenFile(file);
  const { id, versionNumber } =
    chainId === undefined
      ? await saveChain(app, { text, fallbackName, isNew: true })
      : { id: chainId, versionNumber: (await saveVersion(app, chainId, text, basedOn)).number };
  if (Object.values(details).some((detail) => detail !== undefined))
    await app.library.whenFree(() => editChain(app, id, details));
  if (files.length > 0) await attachFiles(app, id, files);
  return { id, versionNumber };
}
