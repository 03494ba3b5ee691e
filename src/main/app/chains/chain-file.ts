import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { saveChain, type SaveOutcome } from './save.ts';
import { readNamedFile } from '../documents/from-path.ts';
import { decodeJsonFile, readItem } from './importable.ts';

/** Saves the one chain that a file holds, bare or in an envelope. */
export async function importChainFile(app: App, path: string): Promise<SaveOutcome> {
  const { text } = await decodeJsonFile(await readNamedFile(path));
  const item = readItem(text);
  if (item && item.kind !== 'chain') throw new RepriseError('import-not-one-chain');
  // JSON of no known kind is taken for a chain, so that the user learns what it lacks.
  return saveChain(app, { path, text: item?.text ?? text, envelope: item?.envelope });
}
