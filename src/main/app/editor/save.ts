import type { App } from '../app.ts';
import { editChain, type ChainDetails } from '../chains/details.ts';
import { saveChain } from '../chains/save.ts';
import { saveVersion } from '../chains/versions.ts';
import { attachFiles } from '../files/index.ts';
import type { UnsavedWork } from './check.ts';

interface WorkToSave extends UnsavedWork {
  /** The version that the edit is meant to follow. */
  basedOn?: number;
  /** Those that were edited beside the document. */
  details: ChainDetails;
  /** The name of a new chain that was given none. */
  fallbackName?: string;
}

/** `isKnown` is true if a new chain turned out to be one that the library has. */
export async function saveWork(
  app: App,
  { chainId, text, basedOn, details, files, fallbackName }: WorkToSave,
): Promise<{ id: string; versionNumber: number; isKnown: boolean }> {
  const { id, versionNumber, added } =
    chainId === undefined
      ? await saveChain(app, { text, fallbackName })
      : { id: chainId, versionNumber: (await saveVersion(app, chainId, text, basedOn)).number, added: true };
  if (Object.values(details).some((detail) => detail !== undefined)) editChain(app, id, details);
  if (files.length > 0) await attachFiles(app, id, files);
  return { id, versionNumber, isKnown: !added };
}
