import type { AttachedFile } from '../../engine/run-inputs.ts';
import { readBlobInTurns } from '../../library/blobs.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { NamedDocument } from '../../reading/excerpts.ts';
import type { App } from '../app.ts';
import { readDocument } from '../documents/index.ts';

/**
 * One of a run's files as text and places. A run that was stored without places has its own copy of the file read
 * again, since a page cannot be told from the text alone.
 */
export async function runDocument(
  app: App,
  { files, record }: RunSetup,
  { name, text, places, tables = [], imageUrl }: AttachedFile,
  signal?: AbortSignal,
): Promise<NamedDocument> {
  const asStored = { name, text, places: places ?? [], tables };
  const file = files.find((given) => given.name === name);
  // A record from another program holds the text alone, whatever the file's name says.
  if (places || imageUrl || record || !file) return asStored;
  try {
    const read = await readDocument(
      app,
      { ...file, bytes: await readBlobInTurns(app.library, file.sha256) },
      signal,
    );
    return read.places.length > 0
      ? { name, text: read.text, places: read.places, tables: read.tables }
      : asStored;
  } catch (error) {
    if (error instanceof RepriseError) return asStored;
    throw error;
  }
}

export const runDocuments = (app: App, setup: RunSetup, signal?: AbortSignal): Promise<NamedDocument[]> =>
  Promise.all(setup.inputs.files.map((file) => runDocument(app, setup, file, signal)));
