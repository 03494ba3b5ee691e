import type { DocumentKind } from '../../adapters/extract/extraction.ts';
import { formatOf, type Format } from '../../adapters/extract/format.ts';
import { extract, isQuickToRead } from '../../adapters/extract/index.ts';
import type { AttachedFile } from '../../engine/run-inputs.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { groupOf } from '../../messages/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { DocumentText } from '../../reading/places.ts';
import type { App } from '../app.ts';
import { extractOnce, keyOf, type DocumentSource } from './cache.ts';
import { pictureUrl } from './pictures.ts';
import { withScans, type ReadOptions, type ScannedExtraction } from './scans.ts';

export { checkFileSize, type DocumentKind } from '../../adapters/extract/extraction.ts';
export { decodeText } from '../../adapters/extract/text.ts';
export type { DocumentSource } from './cache.ts';
export type { ReadOptions } from './scans.ts';

export interface ReadDocument extends Omit<AttachedFile, keyof DocumentText>, DocumentText {
  kind: DocumentKind;
  /** The encoding that text or HTML was read in. */
  encoding?: string;
  warnings: Note[];
  /** While this is above 0, `text` lacks the scanned pages, and a warning says so. */
  pagesToRecognise: number;
}

async function extractWithScans(
  app: App,
  file: DocumentSource,
  options: ReadOptions,
): Promise<ScannedExtraction> {
  const { signal } = options;
  if (isQuickToRead(file)) return { ...(await extract(file, signal)), pagesToRecognise: 0 };
  const key = keyOf(file);
  return withScans(app, file, key, await extractOnce(app.library, file, key, signal), options);
}

/** A file as a run is given it. A file that cannot be read is refused with a `RepriseError` that says why. */
export async function readDocument(
  app: App,
  file: DocumentSource,
  signal?: AbortSignal,
  { recognise }: Pick<ReadOptions, 'recognise'> = {},
): Promise<ReadDocument> {
  const { name } = file;
  const { markup, mediaType, ...read } = await extractWithScans(app, file, { signal, recognise });
  if (!mediaType) return { name, ...read, ...(markup === undefined ? {} : { memoryText: markup }) };
  const imageUrl = await pictureUrl(app.library, file, mediaType, signal);
  return { name, ...read, memoryText: `[image: ${name}]`, imageUrl };
}

const mayHoldScans = new Set<Format>(['pdf', 'tiff', 'mail', 'compound']);

/** How many of the files still have scanned pages to recognise. Nothing is recognised, and a refused file is no scan. */
export async function countScans(
  app: App,
  files: AsyncIterable<DocumentSource> | Iterable<DocumentSource>,
  signal?: AbortSignal,
): Promise<{ files: number; pages: number }> {
  const count = { files: 0, pages: 0 };
  for await (const file of files) {
    if (!mayHoldScans.has(formatOf(file))) continue;
    try {
      const { pagesToRecognise } = await extractWithScans(app, file, { signal });
      count.files += Math.sign(pagesToRecognise);
      count.pages += pagesToRecognise;
    } catch (error) {
      if (!(error instanceof RepriseError) || groupOf(error.code) === 'library') throw error;
    }
  }
  return count;
}
